import type { Data, Model, Span } from './data';
import { at } from './dom';
import { grouped, say } from './words';

const maxSnippetLength = 60;
const maxSnippetLines = 8;

/** The source files, and ways to speak of places in them. */
export class Program {
  readonly lines: string[][];

  constructor(readonly data: Data) {
    this.lines = data.files.map((file) => file.text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/));
  }

  model(name: string): Model {
    return at(this.data.models, this.data.models.findIndex((model) => model.name === name));
  }

  queueName(queue: string): string {
    return this.data.queues[queue] ?? queue;
  }

  span(index: number | undefined): Span | undefined {
    return this.data.spans[index ?? 0] ?? undefined;
  }

  /** Says where a span is: "line 4", or "util.js:4" outside the entry file. */
  place(span: Span | undefined): string {
    if (!span) {
      return '';
    }
    const file = at(this.data.files, span.file);
    return span.file === 0 ? say('page.line', { line: span.line + file.lineOffset }) : `${file.name}:${span.line}`;
  }

  /** Quotes the start of a span on one line. */
  quote(span: Span): string {
    const lines = at(this.lines, span.file).slice(span.line - 1, Math.min(span.endLine, span.line + maxSnippetLines));
    const parts = lines.map((line, index) => {
      const start = index === 0 ? span.column - 1 : 0;
      const end = span.line + index === span.endLine ? span.endColumn - 1 : line.length;
      return line.slice(start, Math.min(end, start + 4 * maxSnippetLength)).replace(/(^|\s)\/\/.*/, '');
    });
    return parts.join(' ').replace(/\s+/g, ' ').trim();
  }
}

/** Gives the few words by which a reader knows a callback: how its body starts. */
export function snippet(text: string): string {
  const body = text.replace(/^(?:async ?)?(?:function\*? ?\([^)]*\)|(?:\([^)]*\)|[\w$]+) ?=>) ?/, '').replace(/^\{ ?(.*?);? ?\}?$/, '$1');
  return (body || text).replace(/^console\./, '').replace(/\); .*/, ') …').slice(0, maxSnippetLength);
}

/** Writes a virtual time no more precisely than it is known. */
export function milliseconds(time: number): string {
  return say('page.milliseconds', { digits: time >= 10 ? grouped(Math.round(time)) : Number(time.toFixed(1)) });
}
