import * as vscode from 'vscode';
import type { Lines } from '../../../internal/timeline/page/messages';
import { moveThrough } from './bookmark';

type Change = vscode.TextDocumentContentChangeEvent;

/** The page's data for one version of a document, and the edits since. */
export class Trace {
  readonly changes: Change[] = [];
  data = '';

  /** Returns where some of its lines are now, or nothing if they are gone. */
  locate({ first, last, column, endColumn }: Lines): vscode.Range | undefined {
    const move = (from: vscode.Position): vscode.Position | undefined =>
      this.changes.reduce<vscode.Position | undefined>((position, change) => position && moveThrough(position, change), from);
    // The end is taken on the last character, so that it stays behind when Enter is pressed after it.
    const [start, end] = [move(new vscode.Position(first - 1, column - 1)), move(new vscode.Position(last - 1, Math.max(0, endColumn - 2)))];
    return start && new vscode.Range(start, end ?? start);
  }
}

/**
 * The traces of a document that is being typed in. On the way to `console.log(`, both `c` and
 * `console.log` parse, and neither is the run to go back to when the syntax breaks.
 */
export class Traces {
  /** The latest that parsed. */
  shown: Trace;
  /** The latest that was not taken in the middle of typing something. */
  finished: Trace;
  /** The one that the server is working on. */
  private awaited: Trace | undefined;
  /** Where the last key went, unless it ended a statement or a line. */
  private typing: vscode.Position | undefined;

  constructor(first: Trace) {
    this.shown = this.finished = first;
  }

  edit(changes: readonly Change[]): void {
    for (const change of changes) {
      // The typist has gone on to another line.
      if (this.typing && (this.typing.line < change.range.start.line || this.typing.line > change.range.end.line)) {
        this.finish();
      }
      for (const trace of new Set([this.shown, this.finished, this.awaited])) {
        trace?.changes.push(change);
      }
      this.typing = /;$|\n/.test(change.text) ? undefined : change.range.start;
    }
  }

  /** Takes the text as it stands for finished, as when it is stepped through. */
  finish(): void {
    if (this.shown.changes.length === 0) {
      this.finished = this.shown;
    }
  }

  /** Starts a trace of the text as it is now. The function that is returned takes its data. */
  expect(): (data: string) => void {
    const [trace, isFinished] = [(this.awaited = new Trace()), !this.typing];
    return (data) => {
      trace.data = data;
      this.shown = trace;
      this.finished = isFinished ? trace : this.finished;
    };
  }
}
