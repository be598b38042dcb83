import { align, frameOf } from './align';
import type { Alignment, Frame } from './align';
import type { LaneActions } from './card';
import { Console } from './console';
import type { Span } from './data';
import { at, element, range, required } from './dom';
import type { Lines } from './messages';
import { Lane } from './lane';
import type { Program } from './program';
import { Run } from './run';
import { Source } from './source';
import type { Mark, Tag } from './source';
import { Track } from './track';
import { say } from './words';

const maxNumbersOnLine = 3;
/** The sentence with the most letters does not always take the most lines. */
const sizingSentences = 4;

export interface ViewActions {
  goTo(frame: number): void;
  choose(lane: number, run: number): void;
}

/** Everything that is drawn for one choice of runs. It can show any frame, and keeps no position of its own. */
export class View {
  readonly runs: Run[];
  readonly alignment: Alignment;
  private readonly names: string[];
  private readonly lanes: Lane[];
  private readonly consoles: Console[];
  private readonly source: Source;
  private readonly track: Track;

  constructor(private readonly program: Program, chosen: number[], actions: ViewActions, onLineClick: (file: number, line: number) => void) {
    this.runs = chosen.map((index) => new Run(program, at(program.data.runs, index)));
    this.alignment = align(this.runs);
    const oneModel = this.runs.length > 1 && this.runs.every((run) => run.data.model === this.runs[0]?.data.model);
    this.names = this.runs.map((run, lane) => (oneModel ? at([say('page.left'), say('page.right')], lane) : run.model.title));
    this.source = new Source(program, onLineClick);
    const laneActions = (lane: number): LaneActions => ({
      goToStep: (step) => { actions.goTo(frameOf(this.alignment.frames, lane, step)); },
      point: (span) => { this.source.point(span); },
    });
    const sentences = new Set(this.runs.flatMap((run) => run.steps.map((step) => at(program.data.sentences, step.sentence))));
    const longest = [...sentences].sort((a, b) => b.length - a.length).slice(0, sizingSentences);
    this.lanes = this.runs.map((run, lane) => new Lane(run, longest, laneActions(lane), (index) => { actions.choose(lane, index); }));
    this.consoles = this.runs.map((run, lane) => {
      const title = this.runs.length > 1 ? say('page.console-of', { run: at(this.names, lane) }) : say('page.console');
      return new Console(run, title, this.alignment.parting?.log, laneActions(lane));
    });
    this.track = new Track(this.runs, this.alignment, (frame) => { actions.goTo(frame); });

    required('track').replaceChildren(this.track.root);
    required('stage').dataset.lanes = String(this.runs.length);
    required('stage').replaceChildren(
      this.source.root,
      element('div', { class: 'consoles' }, ...this.consoles.map((console) => console.root)),
      element('div', { class: 'lanes' }, ...this.lanes.map((lane) => lane.root)),
    );
  }

  get lastFrame(): number {
    return this.alignment.frames.length - 1;
  }

  frame(index: number): Frame {
    return at(this.alignment.frames, index);
  }

  show(index: number, flightTime: number, spokenPosition: string): void {
    const frame = this.frame(index);
    const moving = this.movingLanes(index);
    for (const [lane, step] of frame.entries()) {
      at(this.lanes, lane).show(step, !moving.includes(lane), flightTime);
      at(this.consoles, lane).show(step);
    }
    this.source.show(this.marks(frame), [...this.logTags(frame), ...this.laneTags(frame)], this.focusOfFrame(index));
    this.track.show(index, spokenPosition);
  }

  /** Returns where in the document a frame is at work. */
  lines(index: number): Lines | undefined {
    const [focus, offset] = [this.focusOfFrame(index), at(this.program.data.files, 0).lineOffset];
    return focus?.file === 0 ? { first: focus.line + offset, last: focus.endLine + offset, column: focus.column, endColumn: focus.endColumn } : undefined;
  }

  /** Returns the sentences of the frame that is shown, for a screen reader. What two lanes both say is said once. */
  spoken(index: number): string {
    const moving = this.movingLanes(index).map((lane) => ({ run: at(this.names, lane), sentence: at(this.lanes, lane).spoken }));
    const isShared = moving.length === this.runs.length && moving.every(({ sentence }) => sentence === moving[0]?.sentence);
    return isShared ? at(moving, 0).sentence : moving.map((said) => say('page.said-of-run', { run: said.run, sentence: said.sentence })).join(' ');
  }

  private focusOfFrame(index: number): Span | undefined {
    return this.movingLanes(index).map((lane) => this.focus(lane, at(this.frame(index), lane))).find(Boolean);
  }

  /** Returns the lanes that take a step in a frame. */
  movingLanes(index: number): number[] {
    return range(0, this.runs.length).filter((lane) => index === 0 || this.frame(index)[lane] !== this.frame(index - 1)[lane]);
  }

  printsAt(index: number): boolean {
    return this.movingLanes(index).some((lane) => at(this.runs, lane).step(at(this.frame(index), lane)).kind === 'logged');
  }

  /** Returns the frames in which a line is at work: those of its own calls, or else of the narrowest range around it. */
  framesOfLine(file: number, line: number): number[] {
    let [found, narrowest] = [[] as number[], Infinity];
    for (const [index, frame] of this.alignment.frames.entries()) {
      for (const lane of this.movingLanes(index)) {
        const [run, step] = [at(this.runs, lane), at(frame, lane)];
        const callers = (run.step(step).stack ?? []).map((caller) => this.program.span(caller.span));
        for (const span of [this.focus(lane, step), ...callers]) {
          if (span?.file === file && span.line <= line && line <= span.endLine) {
            const distance = span.line === line ? 0 : span.endLine - span.line;
            if (distance < narrowest) {
              [found, narrowest] = [[], distance];
            }
            if (distance === narrowest) {
              found.push(index);
            }
          }
        }
      }
    }
    return found;
  }

  /** Says why two runs differ, if that is known. */
  difference(): string {
    const [left, right] = this.runs;
    return left && right ? at(left.data.differences, this.program.data.runs.indexOf(right.data)) : '';
  }

  /** Says how two runs compare. */
  verdict(): string {
    const { parting } = this.alignment;
    if (!parting) {
      return this.runs.some((run) => run.data.cut) ? say('page.same-so-far') : say('page.same-order');
    }
    return say('page.parting', { position: parting.log + 1 });
  }

  private focus(lane: number, step: number): Span | undefined {
    const run = at(this.runs, lane);
    return run.call(step) ?? (['started', 'called'].includes(run.step(step).kind) ? run.body(step) : undefined);
  }

  private marks(frame: Frame): Mark[] {
    return frame.flatMap((step, lane) => {
      const run = at(this.runs, lane);
      const [body, call] = [run.body(step), run.call(step)];
      const marks: Mark[] = [];
      if (body) {
        marks.push({ span: body, kind: 'body', colour: run.running(step)?.queue ?? 'none' });
      }
      if (call) {
        marks.push({ span: call, kind: 'call', colour: run.colour(step) });
      }
      return marks;
    });
  }

  /** Numbers the logs printed so far, as the editor's hints do. Two runs share a label while they agree. */
  private logTags(frame: Frame): Tag[] {
    const lines = new Map<string, { span: Span; colour: string; numbers: number[][] }>();
    for (const [lane, run] of this.runs.entries()) {
      for (const [index, log] of run.data.logs.slice(0, run.logCount(at(frame, lane))).entries()) {
        const span = this.program.span(log.span);
        if (span) {
          const key = `${span.file}:${span.endLine}`;
          const line = lines.get(key) ?? { span, colour: log.queue, numbers: this.runs.map(() => []) };
          at(line.numbers, lane).push(index + 1);
          lines.set(key, line);
        }
      }
    }
    return [...lines.values()].flatMap(({ span, colour, numbers }) => {
      const labels = numbers.map((list) => (list.length > maxNumbersOnLine ? `#${at(list, 0)}… ×${list.length}` : list.length > 0 ? `#${list.join(',')}` : ''));
      const texts = new Set(labels).size === 1 ? labels.slice(0, 1) : labels.map((label, lane) => label && `${at(this.names, lane)} ${label}`);
      return texts.filter(Boolean).map((text) => ({ file: span.file, line: span.endLine, text, colour }));
    });
  }

  /** Names the lanes in the source while they are in different places. A log's own label already does. */
  private laneTags(frame: Frame): Tag[] {
    const places = frame.map((step, lane) => this.focus(lane, step));
    if (places.length < 2 || places[0] === places[1]) {
      return [];
    }
    return places.flatMap((span, lane) => {
      const [run, step] = [at(this.runs, lane), at(frame, lane)];
      return span && run.step(step).kind !== 'logged' ? [{ file: span.file, line: span.line, text: `◂ ${at(this.names, lane)}`, colour: run.colour(step) }] : [];
    });
  }
}
