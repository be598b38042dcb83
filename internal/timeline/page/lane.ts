import { fly, ownerLabel } from './card';
import type { LaneActions } from './card';
import type { Model } from './data';
import { at, button, element, prose } from './dom';
import { milliseconds } from './program';
import { Queues } from './queues';
import { Ring } from './ring';
import type { Run } from './run';
import { Stack } from './stack';
import { say } from './words';

/** The picture of one run: its sentence, its loop, its stack and its queues. */
export class Lane {
  readonly root: HTMLElement;
  private readonly sentence = element('p', { class: 'sentence' });
  private readonly time = element('b');
  private readonly turn = element('span');
  private readonly ring: Ring;
  private readonly stack: Stack;
  private readonly queues: Queues;

  constructor(readonly run: Run, longestSentences: string[], actions: LaneActions, choose: (run: number) => void) {
    this.ring = new Ring(run);
    this.stack = new Stack(run, actions);
    this.queues = new Queues(run, actions);
    this.root = element(
      'section',
      { class: 'lane panel', 'data-model': run.data.model, 'aria-label': run.model.title },
      element('header', {}, modelTabs(run, choose), orderMenu(run, choose), element('span', { class: 'clock', title: say('page.clock-help') }, this.turn, this.time)),
      element('div', { class: 'narration' }, this.sentence, ...longestSentences.map((text) => element('p', { class: 'sizer' }, element('span', {}, ownerLabel(run, run.firstOwner), ...prose(text))))),
      element('div', { class: 'machine' }, this.ring.root, this.stack.root),
      this.queues.root,
      run.data.notes.length > 0 && element('ul', { class: 'notes' }, ...run.data.notes.map((note) => element('li', {}, note))),
    );
  }

  get spoken(): string {
    return this.sentence.textContent;
  }

  /**
   * Shows a step. A lane that is holding has already shown it, and waits for the other lane.
   * With a flight time, the step's job is seen to travel.
   */
  show(index: number, holding: boolean, flightTime: number): void {
    const step = this.run.step(index);
    const findCard = (): HTMLElement | null => this.root.querySelector(`.card[data-job="${step.job ?? 0}"]`);
    const flies = flightTime > 0 && !holding && ['waiting', 'queued', 'started'].includes(step.kind);
    const origin = flies ? (findCard() ?? this.stack.root.querySelector('.card'))?.getBoundingClientRect() : undefined;

    this.root.classList.toggle('holding', holding);
    const text = at(this.run.program.data.sentences, step.sentence);
    const output = step.kind === 'logged' ? at(this.run.data.logs, step.log ?? 0).text : step.text;
    const printed = output !== undefined && step.kind !== 'ended' && element('samp', {}, output);
    this.sentence.replaceChildren(element('span', {}, ownerLabel(this.run, step.owner), step.owner && ' ', ...(step.kind === 'ended' ? [text] : prose(text)), printed && ' ', printed));
    this.sentence.dataset.colour = step.kind === 'ended' && this.run.data.cut ? 'warning' : this.run.colour(index);
    const isTimed = index < this.run.firstAnswerStep;
    this.time.textContent = isTimed ? milliseconds(step.clock) : say('page.any-time');
    this.turn.textContent = isTimed && step.turn > 0 ? say('page.turn', { turn: step.turn }) : '';
    this.ring.show(index);
    this.stack.show(index);
    this.queues.show(index);

    const card = origin && findCard();
    if (card) {
      fly(card, origin, flightTime);
    }
  }
}

function modelTabs(run: Run, choose: (run: number) => void): HTMLElement {
  const { models, runs } = run.program.data;
  const tab = (model: Model): HTMLElement => {
    const first = runs.findIndex((other) => other.model === model.name);
    const attributes = { 'aria-pressed': String(model === run.model), title: say('page.runtime-help', { runtime: model.title, kind: at(runs, first).moduleKind }) };
    return button(attributes, () => { choose(first); }, model.title);
  };
  return element('div', { class: 'tabs', role: 'group', 'aria-label': say('page.runtime') }, ...models.map(tab));
}

/** Offers the orders of a race. If one model has a menu all do, so that two lanes line up. */
function orderMenu(run: Run, choose: (run: number) => void): HTMLElement | false {
  const { models, runs } = run.program.data;
  const options = runs.flatMap((other, index) =>
    other.model === run.data.model ? [element('option', { value: index, selected: other === run.data ? '' : undefined }, other.label)] : [],
  );
  const menu = element('select', { class: 'orders', 'aria-label': say('page.order'), title: say('page.order-help'), disabled: options.length > 1 ? undefined : '' }, ...options);
  menu.addEventListener('change', () => { choose(Number(menu.value)); });
  return models.length < runs.length && menu;
}
