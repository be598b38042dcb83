import type { Span } from './data';
import { KeyedList, at, button, element, range } from './dom';
import type { Program } from './program';
import { tokenize } from './syntax';
import type { Token } from './syntax';
import { say } from './words';

/** The style sheet has the same number. */
const lineHeight = 22;
/** A file of up to this many lines is drawn whole, and its lines wrap. */
const maxWrappedLines = 400;
/** Of a longer one, only the lines in view and this many on each side exist, so that it costs no more. */
const spareLines = 40;
const maxLineLength = 2000;

/** A range to light: a running function, the call it is making, or what the pointer is over. */
export interface Mark {
  span: Span;
  kind: 'body' | 'call' | 'pointed';
  colour: string;
}

/** A label at the end of a line. */
export interface Tag {
  file: number;
  line: number;
  text: string;
  colour: string;
}

/** The source, with the running range lit. */
export class Source {
  readonly root: HTMLElement;
  private readonly sheet = element('div', { class: 'sheet' });
  private readonly scroller = element('div', { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': say('page.source') }, this.sheet);
  private readonly lines = new KeyedList<string>(this.sheet);
  private readonly tabs: HTMLElement[];
  private readonly tokens: (Token[][] | undefined)[] = [];
  private file = 0;
  private marks: Mark[] = [];
  private pointed: Mark[] = [];
  private tags: Tag[] = [];

  constructor(private readonly program: Program, private readonly onLineClick: (file: number, line: number) => void) {
    this.tabs = program.data.files.map((file, index) => button({}, () => { this.file = index; this.draw(); }, file.name));
    this.root = element('section', { class: 'source panel' }, this.tabs.length > 1 && element('div', { class: 'tabs' }, ...this.tabs), this.scroller);
    this.scroller.addEventListener('scroll', () => { this.draw(); });
    new ResizeObserver(() => { this.draw(); }).observe(this.scroller);
  }

  show(marks: Mark[], tags: Tag[], focus: Span | undefined): void {
    this.marks = marks;
    this.tags = tags;
    this.pointed = [];
    this.file = focus?.file ?? this.file;
    this.draw();
    if (focus) {
      this.scrollTo(focus.line);
    }
  }

  point(span: Span | undefined): void {
    this.pointed = span ? [{ span, kind: 'pointed', colour: 'none' }] : [];
    this.draw();
  }

  private get wraps(): boolean {
    return at(this.program.lines, this.file).length <= maxWrappedLines;
  }

  /** Brings what is lit into view, or its start if it is too large. Only the source scrolls, never the page. */
  private scrollTo(line: number): void {
    const { scroller } = this;
    const lit = (): HTMLElement[] => [...this.sheet.querySelectorAll<HTMLElement>(`[data-line="${line}"] ${this.marks.some((mark) => mark.kind === 'call') ? '.call' : '.body'}`)];
    const [first, last] = [lit()[0], lit().at(-1)];
    const top = first && this.wraps ? first.offsetTop : (this.sheet.querySelector<HTMLElement>(`[data-line="${line}"]`)?.offsetTop ?? (line - 1) * lineHeight);
    const bottom = last && this.wraps ? last.offsetTop + last.offsetHeight : top + lineHeight;
    if (top < scroller.scrollTop + lineHeight || bottom + lineHeight > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - Math.max(0, Math.floor((scroller.clientHeight - (bottom - top)) / lineHeight / 2.5)) * lineHeight;
      this.draw();
    }
    const left = lit()[0]?.offsetLeft ?? 0;
    scroller.scrollLeft = left > scroller.clientWidth / 2 ? left - scroller.clientWidth / 4 : 0;
  }

  private draw(): void {
    const count = at(this.program.lines, this.file).length;
    const top = Math.min(count, Math.floor(this.scroller.scrollTop / lineHeight));
    const first = this.wraps ? 0 : Math.max(0, top - spareLines);
    const end = this.wraps ? count : Math.min(count, top + Math.ceil(innerHeight / lineHeight) + spareLines);
    this.sheet.classList.toggle('wraps', this.wraps);
    this.sheet.style.paddingTop = `${first * lineHeight}px`;
    this.sheet.style.height = this.wraps ? '' : `${count * lineHeight}px`;
    this.tabs.forEach((tab, index) => { tab.setAttribute('aria-pressed', String(index === this.file)); });

    const allMarks = [...this.marks, ...this.pointed].filter((mark) => mark.span.file === this.file);
    const allTags = this.tags.filter((tag) => tag.file === this.file);
    const contents = new Map(
      range(first + 1, end + 1).map((line) => {
        const marks = allMarks.filter(({ span }) => span.line <= line && line <= span.endLine);
        const tags = allTags.filter((tag) => tag.line === line);
        return [JSON.stringify([this.file, line, marks, tags]), () => this.createLine(line, marks, tags)];
      }),
    );
    this.lines.update([...contents.keys()], (key) => contents.get(key)?.() ?? element('div'));
  }

  private createLine(line: number, marks: Mark[], tags: Tag[]): HTMLElement {
    const { file } = this;
    const running = marks.findLast((mark) => mark.kind === 'body') ?? marks.find((mark) => mark.kind === 'call');
    const row = element(
      'div',
      { class: running ? 'line running' : 'line', 'data-colour': running?.colour, 'data-line': line },
      element('span', { class: 'line-number' }, String(line + at(this.program.data.files, file).lineOffset)),
      element('span', { class: 'content' }, element('code', {}, ...this.pieces(line, marks)), ...tags.map((tag) => element('span', { class: 'badge', 'data-colour': tag.colour }, tag.text))),
    );
    row.addEventListener('click', () => {
      if (getSelection()?.isCollapsed !== false) {
        this.onLineClick(file, line);
      }
    });
    return row;
  }

  /** Cuts a line wherever a token or a mark starts or ends. */
  private pieces(line: number, marks: Mark[]): HTMLElement[] {
    const lines = at(this.program.lines, this.file);
    const whole = at(lines, line - 1);
    const text = whole.length > maxLineLength ? `${whole.slice(0, maxLineLength)}…` : whole;
    const tokens = at((this.tokens[this.file] ??= tokenize(lines)), line - 1).filter((token) => token.start < text.length);
    const ranges = marks.map(({ span, kind, colour }) => ({
      start: span.line === line ? span.column - 1 : text.length - text.trimStart().length,
      end: span.endLine === line ? endOfWord(text, tokens, span.endColumn - 1) : text.length,
      kind,
      colour,
    }));
    const cuts = [...new Set([0, text.length, ...[...tokens, ...ranges].flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const start = at(cuts, index);
      const covers = (piece: Token): boolean => piece.start <= start && end <= piece.end;
      const lit = ranges.filter(covers);
      const classes = [...tokens.filter(covers), ...lit].map((piece) => piece.kind);
      const colour = (lit.findLast((mark) => mark.kind === 'call') ?? lit.find((mark) => mark.kind === 'body'))?.colour;
      return element('span', { class: classes.join(' '), 'data-colour': colour }, text.slice(start, end));
    });
  }
}

/** The span of an await ends on the first character of its last word or literal. */
function endOfWord(text: string, tokens: Token[], end: number): number {
  const literal = tokens.find((token) => token.start === end - 1);
  return literal?.end ?? end - 1 + (/^[\p{ID_Continue}$]+/u.exec(text.slice(end - 1))?.[0].length ?? 1);
}
