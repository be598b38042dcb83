// CodeMirror, spoken to in the protocol's positions.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import type { Extension, Text } from '@codemirror/state';
import { Decoration, EditorView, activateHover, closeHoverTooltips, hoverTooltip, keymap, lineNumbers, tooltips } from '@codemirror/view';
import type { Tooltip, ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Diagnostic, Hover, MarkupContent, Position, Range, TextDocumentContentChangeEvent, TextEdit } from 'vscode-languageserver-protocol';
import type { Lines } from '../../internal/timeline/page/messages';
import type { Hint } from './client';
import type { Shared } from './link';
import { markdown } from './markdown';
import { HintWidget, hintLayer, runningLayer } from './marks';
import { say } from './words';

export interface EditorListener {
  onEdit(changes: TextDocumentContentChangeEvent[]): void;
  explain(position: Position): Promise<Hover | null | undefined>;
}

const grammars = {
  js: () => javascript({ jsx: true }),
  mjs: () => javascript({ jsx: true }),
  ts: () => javascript({ typescript: true }),
  html: () => html(),
};

const severities = ['error', 'warning', 'info', 'hint'] as const;

export class Editor {
  private readonly view: EditorView;
  /** Holds what depends on the kind of file and on the reader's language. */
  private readonly setUp = new Compartment();
  private readonly hover = hoverTooltip((_, offset) => this.explain(offset), { hideOnChange: true, hoverTime: 250 });

  constructor(parent: HTMLElement, private readonly listener: EditorListener) {
    this.view = new EditorView({ parent });
    // A finger cannot hover, so a hint can be pressed.
    parent.addEventListener('click', ({ target }) => {
      if (target instanceof Element && target.matches('.hint')) {
        this.explainAt(this.view.posAtDOM(target));
      } else if (target instanceof Element && !target.closest('.cm-tooltip')) {
        this.closeHover();
      }
    });
    addEventListener('pointerdown', ({ target }) => {
      if (target instanceof Element && !parent.contains(target) && !target.closest('.cm-tooltip')) {
        this.closeHover();
      }
    });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): Position {
    return toPosition(this.view.state.doc, this.view.state.selection.main.head);
  }

  /** Starts on another program, with nothing to undo. */
  open(code: string): void {
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions() }));
  }

  configure(kind: Shared['kind']): void {
    const label = EditorView.contentAttributes.of({ 'aria-label': say('playground.editor') });
    this.view.dispatch({ effects: [this.setUp.reconfigure([grammars[kind](), label]), closeHoverTooltips] });
  }

  showHints(hints: Hint[]): void {
    const { doc } = this.view.state;
    const byLine = Map.groupBy(hints, ({ position }) => position.line);
    const widgets = hints.map(({ label, queue, position }) => {
      const offset = toOffset(doc, position);
      // The code reads better unbroken, so the only hint of a line goes to its end.
      const skipped = byLine.get(position.line)?.length === 1 ? doc.sliceString(offset, doc.lineAt(offset).to).trimEnd().length : 0;
      return Decoration.widget({ widget: new HintWidget(label, skipped, queue), side: 1 }).range(offset + skipped);
    });
    this.view.dispatch({ effects: hintLayer.replace.of(Decoration.set(widgets, true)) });
  }

  showFindings(findings: Diagnostic[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, findings.map(({ range, severity = 2, message }) => ({
      ...this.offsets(range), severity: severities[severity - 1] ?? 'warning', message: typeof message === 'string' ? message : message.value,
    }))));
  }

  /** Lights the call at which the timeline stands, and its lines. */
  showRunning(lines: Lines | undefined): void {
    const { doc } = this.view.state;
    const lit = [];
    if (lines && lines.last <= doc.lines) {
      const { from, to } = this.offsets({ start: { line: lines.first - 1, character: lines.column - 1 }, end: { line: lines.last - 1, character: lines.endColumn - 1 } });
      for (let line = lines.first; line <= lines.last; line++) {
        lit.push(Decoration.line({ class: 'running' }).range(doc.line(line).from));
      }
      if (lines.first === lines.last && from < to) {
        lit.push(Decoration.mark({ class: 'call' }).range(from, to));
      }
    }
    this.view.dispatch({ effects: runningLayer.replace.of(Decoration.set(lit, true)) });
    // Only the editor scrolls. On a phone, the page must stay at the timeline.
    const scroller = this.view.scrollDOM;
    const block = lit[0] && this.view.lineBlockAt(lit[0].from);
    if (block && !this.view.hasFocus && (block.top < scroller.scrollTop || block.bottom > scroller.scrollTop + scroller.clientHeight - block.height)) {
      scroller.scrollTop = block.top - scroller.clientHeight / 2;
    }
  }

  select(range: Range): void {
    const { from, to } = this.offsets(range);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  apply(edits: TextEdit[]): void {
    this.view.dispatch({ changes: edits.map(({ range, newText }) => ({ ...this.offsets(range), insert: newText })) });
  }

  private extensions(): Extension {
    return [
      this.setUp.of([]),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      tooltips({ tooltipSpace: () => ({ top: 8, left: 8, right: document.documentElement.clientWidth - 8, bottom: innerHeight - 8 }) }),
      this.hover,
      hintLayer.field,
      runningLayer.field,
      keymap.of([
        { key: 'Mod-Enter', run: (view) => { this.explainAt(view.state.selection.main.head); return true; } },
        { key: 'Escape', run: () => { this.closeHover(); return false; } },
        ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab,
      ]),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          this.listener.onEdit(changesOf(update));
        }
      }),
    ];
  }

  private explainAt(offset: number): void {
    activateHover(this.view, offset, -1, { tooltip: this.hover, until: (change) => change.docChanged || change.selection !== undefined });
  }

  private closeHover(): void {
    this.view.dispatch({ effects: closeHoverTooltips });
  }

  private async explain(offset: number): Promise<Tooltip | null> {
    const { state } = this.view;
    let inCall = offset;
    state.field(hintLayer.field).between(offset, offset, (_from, _to, { spec }) => {
      inCall = offset - (spec as { widget: HintWidget }).widget.skipped;
    });
    const hover = await this.listener.explain(toPosition(state.doc, inCall));
    if (!hover) {
      return null;
    }
    const { from, to } = hover.range ? this.offsets(hover.range) : { from: offset, to: offset };
    return { pos: from, end: Math.max(to, offset), create: () => ({ dom: markdown((hover.contents as MarkupContent).value), offset: { x: 0, y: 4 } }) };
  }

  private offsets({ start, end }: Range): { from: number; to: number } {
    return { from: toOffset(this.view.state.doc, start), to: toOffset(this.view.state.doc, end) };
  }
}

function toPosition(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function toOffset(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}

/** Lists the changes from the last to the first, so that each one's range is still right when it is applied. */
function changesOf({ changes, startState: { doc } }: ViewUpdate): TextDocumentContentChangeEvent[] {
  const listed: TextDocumentContentChangeEvent[] = [];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    listed.unshift({ range: { start: toPosition(doc, from), end: toPosition(doc, to) }, text: inserted.toString() });
  });
  return listed;
}
