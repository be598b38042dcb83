import { jobCard } from './card';
import type { LaneActions } from './card';
import { KeyedList, at, element } from './dom';
import { loopOf } from './loops';
import type { QueueGroup, QueueRow } from './loops';
import { milliseconds } from './program';
import type { Job, Run } from './run';
import { say } from './words';

const maxCards = 12;

/** Stands for the jobs that are in no queue yet. */
const noQueue = 'none';

/** Where unknown code waits to answer. It has no front. */
const outside = 'outside';

/** Work that ends first, or has a higher priority, is nearer the front than its place in line says. */
function inServingOrder(jobs: Job[]): Job[] {
  const served = jobs.filter((job) => Number.isFinite(job.startedStep)).sort((a, b) => b.startedStep - a.startedStep);
  return jobs.map((job) => (Number.isFinite(job.startedStep) ? (served.pop() ?? job) : job));
}

/** One queue, with its front at the left. */
class Row {
  readonly root: HTMLElement;
  private readonly cards: KeyedList<Job>;
  private readonly belt: HTMLElement;
  private readonly count = element('span', { class: 'count' });
  private readonly more = element('span', { class: 'more' });

  constructor(private readonly run: Run, readonly row: QueueRow, used: boolean, private readonly actions: LaneActions) {
    const cards = element('div', { class: 'cards' });
    this.cards = new KeyedList(cards);
    this.belt = element('div', { class: 'belt' }, cards, this.more);
    this.root = element(
      'div',
      { class: used ? 'queue' : 'queue unused', 'data-colour': at(row.queues, 0), 'data-queue': row.label, role: 'group', 'aria-label': row.label },
      element('span', { class: 'name', title: row.help }, row.label, this.count),
      this.belt,
    );
  }

  show(jobs: Job[], index: number): void {
    const step = this.run.step(index);
    const shown = jobs.slice(0, maxCards);
    this.cards.update(shown, (job) => jobCard(this.run, job, this.actions));
    for (const job of shown) {
      const card = this.cards.get(job);
      card?.classList.toggle('fresh', job.id === step.job);
      if (card && job.dueAt !== undefined) {
        const left = job.dueAt - step.time;
        card.dataset.due = left > 0 ? say('page.due-in', { time: milliseconds(Math.max(left, 0.1)) }) : say('page.due');
        card.classList.toggle('due', left <= 0);
      }
    }
    this.count.textContent = jobs.length > 1 ? String(jobs.length) : '';
    this.more.textContent = jobs.length > maxCards ? say('page.more-cards', { cards: jobs.length - maxCards }) : '';
    // The card that the step is about is brought into view, and after that the front again.
    const fresh = this.belt.querySelector<HTMLElement>('.fresh');
    this.belt.scrollLeft = fresh ? fresh.offsetLeft + fresh.offsetWidth + 4 - this.belt.clientWidth : 0;
    this.root.classList.toggle('served', this.row.queues.includes(this.run.running(index)?.queue ?? ''));
  }
}

/** Every queue of a run. A queue that the run never uses is drawn thin, and no row ever changes height. */
export class Queues {
  readonly root = element('div', { class: 'queues' });
  private readonly rows: Row[] = [];

  constructor(private readonly run: Run, actions: LaneActions) {
    const jobs = [...run.jobs.values()];
    const used = new Set(jobs.filter((job) => job.leftStep - job.queuedStep > 0).map((job) => job.queue));
    const { groups } = loopOf(run.model);
    const drawn = new Set(['sync', ...groups.flatMap((group) => group.rows).flatMap((row) => row.queues)]);
    const others = [...used].filter((queue) => !drawn.has(queue));
    groups.push({ title: say('page.other-queues'), rows: others.map((queue) => ({ label: run.program.queueName(queue), queues: [queue], help: '' })) });
    if (jobs.some((job) => job.queue === outside)) {
      used.add(outside);
      groups.unshift({ title: say('page.unknown-code'), rows: [{ label: say('page.outside'), queues: [outside], help: say('page.outside-help') }] });
    }
    if (jobs.some((job) => Number.isFinite(job.waitingStep) && job.queue !== outside)) {
      used.add(noQueue);
      groups.push({ title: say('page.no-queue'), rows: [{ label: say('page.waiting'), queues: [noQueue], help: say('page.waiting-help') }] });
    }
    for (const group of groups) {
      this.addGroup(group, used, actions);
    }
  }

  private addGroup(group: QueueGroup, used: Set<string>, actions: LaneActions): void {
    const isUsed = (row: QueueRow): boolean => row.queues.some((queue) => used.has(queue));
    const rows = group.rows.filter((row) => isUsed(row) || !row.optional).map((row) => new Row(this.run, row, isUsed(row), actions));
    if (rows.length > 0) {
      this.root.append(element('h3', {}, group.title), ...rows.map((row) => row.root));
      this.rows.push(...rows);
    }
  }

  show(index: number): void {
    const [queued, waiting] = [this.run.queued(index), this.run.waiting(index)];
    for (const row of this.rows) {
      const { queues } = row.row;
      const inLine = inServingOrder(queued.filter((job) => queues.includes(job.queue)));
      row.show([...inLine, ...waiting.filter((job) => queues.includes(job.queue === outside ? outside : noQueue))], index);
    }
  }
}
