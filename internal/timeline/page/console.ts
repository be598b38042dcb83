import { ownerLabel } from './card';
import type { LaneActions } from './card';
import { KeyedList, at, button, element, range } from './dom';
import type { Run } from './run';
import { say } from './words';

const maxLogs = 60;

/** What a run has printed so far. */
export class Console {
  readonly root: HTMLElement;
  private readonly earlier: HTMLElement;
  private readonly scroller: HTMLElement;
  private readonly logs: KeyedList<number>;
  private count = -1;

  constructor(private readonly run: Run, title: string, private readonly partingLog: number | undefined, private readonly actions: LaneActions) {
    const list = element('div', { class: 'logs', 'data-empty': say('page.nothing-printed') });
    this.logs = new KeyedList(list);
    this.earlier = button({ class: 'earlier', hidden: '' }, () => { this.goToLog(this.count - maxLogs - 1); });
    this.scroller = element('div', { class: 'scroller' }, this.earlier, list);
    this.root = element('section', { class: 'console panel' }, element('h3', {}, title), this.scroller);
  }

  show(index: number): void {
    const count = this.run.lineCount(index);
    if (count !== this.count) {
      this.count = count;
      this.logs.update(range(Math.max(0, count - maxLogs), count), (log) => this.createLog(log));
      this.earlier.hidden = count <= maxLogs;
      this.earlier.textContent = say('page.earlier-logs', { logs: count - maxLogs });
      // Of a line that is higher than the console, the start is shown.
      this.scroller.scrollTop = this.logs.get(count - 1)?.offsetTop ?? 0;
    }
    this.root.classList.toggle('printing', this.run.lineSteps[count - 1] === index);
  }

  private createLog(index: number): HTMLElement {
    const step = this.run.step(at(this.run.lineSteps, index));
    // An error that is reported is a line of the console, but no log, and has no number.
    const number = step.kind === 'logged' ? (step.log ?? 0) : -1;
    const log = this.run.data.logs[number] ?? { text: step.text ?? '', stream: 'stderr', span: step.span, queue: this.run.jobOf(step)?.queue ?? 'none' };
    const span = this.run.program.span(log.span);
    const row = button(
      { class: `log ${log.stream}${number === this.partingLog ? ' parting' : ''}`, 'data-colour': log.queue, title: `${this.run.program.queueName(log.queue)} ${this.run.program.place(span)}` },
      () => { this.goToLog(index); },
      element('span', { class: 'badge' }, number < 0 ? '✕' : `#${number + 1}`),
      ownerLabel(this.run, step.owner),
      element('span', { class: 'text', 'data-stream': log.stream === 'alert' ? say('page.alert') : undefined }, log.text),
    );
    row.addEventListener('pointerenter', () => { this.actions.point(span); });
    row.addEventListener('pointerleave', () => { this.actions.point(undefined); });
    return row;
  }

  private goToLog(log: number): void {
    this.actions.goToStep(at(this.run.lineSteps, log));
  }
}
