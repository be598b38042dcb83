// What is drawn into the editor's text: the hints, and the lines that the timeline is at.

import { StateEffect, StateField } from '@codemirror/state';
import type { StateEffectType } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import type { DecorationSet } from '@codemirror/view';
import { element } from '../../internal/timeline/page/dom';

/** A set of decorations that follows edits until it is replaced. */
function layer(): { field: StateField<DecorationSet>; replace: StateEffectType<DecorationSet> } {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (shown, { effects, changes }) => effects.find((effect) => effect.is(replace))?.value ?? shown.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, replace };
}

export const hintLayer = layer();
export const runningLayer = layer();

export class HintWidget extends WidgetType {
  /** @param skipped How many characters lie between the call and its hint. */
  constructor(private readonly label: string, readonly skipped: number, private readonly queue = 'none') {
    super();
  }

  override eq(other: HintWidget): boolean {
    return other.label === this.label && other.skipped === this.skipped && other.queue === this.queue;
  }

  override toDOM(): HTMLElement {
    return element('span', { class: 'hint', 'data-colour': this.queue }, this.label);
  }
}
