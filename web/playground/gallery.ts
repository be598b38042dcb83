// The heading above the editor, and the dialog that lists every example.

import { button, element, prose, required } from '../../internal/timeline/page/dom';
import { examples, groups } from './examples';
import type { Example } from './examples';
import { say } from './words';

const blank: Example = { code: '', title: '', prompt: '', kind: 'js', runtime: 'all' };

export class Gallery {
  private readonly dialog = required('gallery') as HTMLDialogElement;
  /** The example that the program started as, or -1. */
  private index = -1;

  constructor(private readonly onChoose: (example: Example) => void) {
    required('open-gallery').addEventListener('click', () => { this.open(); });
    required('close-gallery').addEventListener('click', () => { this.dialog.close(); });
    required('blank').addEventListener('click', () => { this.choose(blank); });
    required('previous-example').addEventListener('click', () => { this.step(-1); });
    required('next-example').addEventListener('click', () => { this.step(1); });
    this.dialog.addEventListener('click', ({ target }) => {
      if (target === this.dialog) {
        this.dialog.close();
      }
    });
  }

  /** Heads the editor for a program that has just been opened. */
  recognise(code: string): void {
    this.index = examples().findIndex((example) => example.code === code);
    this.draw();
  }

  draw(): void {
    const all = examples();
    const example = all[this.index];
    required('title').replaceChildren(element('span', {}, ...prose(example?.title ?? say('playground.own'))));
    required('prompt').replaceChildren(element('span', {}, ...prose(example?.prompt ?? say('playground.own-prompt'))));
    required('count').textContent = example ? `${this.index + 1} / ${all.length}` : '';
  }

  step(direction: 1 | -1): void {
    const all = examples();
    this.choose(all.at((Math.max(this.index, direction < 0 ? 0 : -1) + direction) % all.length) ?? blank);
  }

  private choose(example: Example): void {
    this.dialog.close();
    this.onChoose(example);
  }

  private open(): void {
    const current = examples()[this.index]?.code;
    const card = (example: Example): HTMLElement => button(
      { class: 'example', 'aria-current': String(example.code === current) },
      () => { this.choose(example); },
      element('strong', {}, ...prose(example.title)),
      element('span', {}, ...prose(example.prompt)),
    );
    required('groups').replaceChildren(...groups().map((group) =>
      element('section', { 'data-colour': group.colour }, element('h3', {}, group.title), element('div', {}, ...group.examples.map(card))),
    ));
    this.dialog.showModal();
  }
}
