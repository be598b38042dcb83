// "Guess first": the learner puts the logs in order, and the server explains the first mistake.

import { button, element, required } from '../../internal/timeline/page/dom';
import type { Quiz, QuizLog } from './client';
import { markdown } from './markdown';
import { say } from './words';

export interface GuessActions {
  check(guess: string[]): void;
  showTimeline(): void;
  nextExample(): void;
}

export class Guess {
  private readonly root = required('guess');
  private quiz: Quiz | undefined;
  /** The indexes of the logs that have been placed, in their order. */
  private placed: number[] = [];

  constructor(private readonly actions: GuessActions) {}

  /** Shows a question or its verdict. What has been placed stays for as long as the logs do. */
  show(quiz: Quiz): void {
    const texts = (shown?: Quiz): string => JSON.stringify(shown?.logs.map((log) => log.text));
    if (texts(quiz) !== texts(this.quiz) || this.quiz?.verdict) {
      this.placed = [];
    }
    this.quiz = quiz;
    this.draw();
    this.root.querySelector<HTMLElement>('.verdict')?.focus();
  }

  showProblem(problem: string): void {
    this.root.replaceChildren(element('p', { class: 'empty' }, problem), element('div', { class: 'actions' }, this.giveUp()));
  }

  clear(): void {
    this.quiz = undefined;
    this.root.replaceChildren();
  }

  private draw(): void {
    const { quiz } = this;
    if (quiz) {
      this.root.replaceChildren(element('h2', {}, quiz.question), ...(quiz.verdict ? this.drawVerdict(quiz, quiz.verdict) : this.drawQuestion(quiz)));
    }
  }

  private drawQuestion({ logs }: Quiz): HTMLElement[] {
    const move = (index: number) => (): void => {
      this.placed = this.placed.includes(index) ? this.placed.filter((other) => other !== index) : [...this.placed, index];
      this.draw();
      this.root.querySelector<HTMLElement>('.pool button:enabled, .primary:enabled')?.focus({ preventScroll: true });
    };
    // A log that has been placed leaves its gap, so that the others stay under the finger.
    const pool = logs.map((log, index) => element('li', {}, button({ class: 'log', disabled: this.placed.includes(index) ? '' : undefined }, move(index), ...face(log))));
    const slots = logs.map((_, position) => {
      const index = this.placed[position] ?? -1;
      const log = logs[index];
      return element('li', {}, log ? button({ class: 'log' }, move(index), ...face(log)) : element('span', { class: 'slot' }));
    });
    const check = (): void => { this.actions.check(this.placed.map((index) => logs[index]?.text ?? '')); };
    return [
      element('p', { class: 'help' }, say('playground.guess-help')),
      element('div', { class: 'columns' },
        column(say('playground.logs'), element('ul', { class: 'pool' }, ...pool)),
        column(say('playground.your-order'), element('ol', { class: 'order' }, ...slots))),
      element('div', { class: 'actions' },
        button({ class: 'primary', disabled: this.placed.length < logs.length ? '' : undefined }, check, say('playground.check')),
        this.giveUp()),
    ];
  }

  private drawVerdict({ logs }: Quiz, { answer, right, unsure, explanation }: NonNullable<Quiz['verdict']>): HTMLElement[] {
    const isRight = right === logs.length;
    const list = (shown: (QuizLog | undefined)[], atMistake: string): HTMLElement => element('ol', { class: 'order' }, ...shown.map((log, position) =>
      element('li', {}, element('span', { class: `log ${position < right ? 'right' : position === right ? atMistake : 'later'}` }, ...(log ? face(log) : [])))));
    const mistake = unsure ? say('playground.maybe-wrong', { position: right + 1 }) : say('playground.wrong', { position: right + 1 });
    return [
      element('div', { class: 'verdict', tabindex: -1, 'data-colour': isRight ? 'immediate' : 'warning' },
        element('h3', {}, isRight ? say('playground.right') : mistake), markdown(explanation)),
      element('div', { class: 'columns' },
        column(say('playground.your-order'), list(this.placed.map((index) => logs[index]), 'wrong')),
        !isRight && column(say('playground.answer'), list(answer, 'wanted'))),
      element('div', { class: 'actions' },
        button({ class: isRight ? 'plain' : 'primary' }, () => { this.actions.showTimeline(); }, say('playground.step-through')),
        button({ class: isRight ? 'primary' : 'plain' }, () => { this.actions.nextExample(); }, say('playground.next-example'))),
    ];
  }

  private giveUp(): HTMLElement {
    return button({ class: 'plain' }, () => { this.actions.showTimeline(); }, say('playground.give-up'));
  }
}

function face({ text, line }: QuizLog): HTMLElement[] {
  return [element('samp', {}, text), element('small', {}, line > 0 && say('playground.line', { line }))];
}

function column(title: string, list: HTMLElement): HTMLElement {
  return element('section', {}, element('h3', {}, title), list);
}
