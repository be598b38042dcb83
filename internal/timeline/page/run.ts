import type { JobData, Model, RunData, Span, Step } from './data';
import { at } from './dom';
import type { Program } from './program';

/** A job, with the steps at which it moved. A step that it never reached is Infinity. */
export interface Job extends JobData {
  waitingStep: number;
  queuedStep: number;
  startedStep: number;
  /** Where it started or was cancelled. */
  leftStep: number;
  /** The job that it runs inside, as a microtask runs between two listeners of one event. */
  outer: Job | undefined;
}

type Callback = Pick<JobData, 'callback' | 'function'>;

/** Reports whether a job takes up a paused function, rather than calling one. */
export function resumes(job: Job): boolean {
  return !job.builtIn && (job.api === 'await' || job.api === 'yield');
}

export function callsListeners(job: Job): boolean {
  return job.queue === 'event' || job.queue === 'process';
}

/** A run, indexed so that the state at any step is found without replaying the steps before it. */
export class Run {
  readonly model: Model;
  readonly steps: Step[];
  readonly firstOwner: string | undefined;
  /** Unknown code answers, or calls again, when it likes. From then on the clock says nothing. */
  readonly firstAnswerStep: number;
  readonly jobs = new Map<number, Job>();
  /** The step of each log. */
  readonly logSteps: number[] = [];
  /** The step of each line of the console: the logs, and the errors that are reported. */
  readonly lineSteps: number[] = [];
  /** The job whose code is on the stack at each step. */
  private readonly runningJobs: (Job | undefined)[] = [];
  /** The function that this job has called last. */
  private readonly callbacks: (Callback | undefined)[] = [];
  private readonly logCounts: number[] = [];
  private readonly lineCounts: number[] = [];

  constructor(readonly program: Program, readonly data: RunData) {
    this.model = program.model(data.model);
    this.steps = data.steps;
    this.firstOwner = data.steps.find((step) => step.owner)?.owner;
    for (const job of data.jobs) {
      const never = Infinity;
      this.jobs.set(job.id, { ...job, waitingStep: never, queuedStep: never, startedStep: never, leftStep: never, outer: undefined });
    }
    let running: Job | undefined;
    const returned = new Set<Job | undefined>();
    const called = new Map<Job | undefined, Callback>();
    for (const [index, step] of this.steps.entries()) {
      const job = this.jobOf(step);
      if (step.kind === 'logged') {
        this.logSteps.push(index);
      } else if (step.kind === 'ended' && !data.cut) {
        running = undefined;
      } else if (job) {
        running = this.move(job, step, index, running);
      }
      if (step.kind === 'logged' || step.text !== undefined) {
        this.lineSteps.push(index);
      }
      if (step.kind === 'returned') {
        returned.add(job);
      } else if (step.kind === 'called') {
        returned.delete(job);
        called.set(job, { callback: step.span ?? 0, function: step.stack?.[0]?.name ?? '' });
      }
      // A listener that is no function of the user's, such as console.log, is called without a step.
      this.runningJobs.push(returned.has(running) && step.kind !== 'logged' ? undefined : running);
      this.callbacks.push(called.get(running) ?? running);
      this.lineCounts.push(this.lineSteps.length);
      this.logCounts.push(this.logSteps.length);
    }
    this.firstAnswerStep = this.select((job) => job.queue === 'outside' || (job.queue === 'sync' && job.owner !== this.firstOwner && program.data.headline !== '')).reduce((first, job) => Math.min(first, job.startedStep), Infinity);
  }

  /** Records what a step does to a job, and returns the job that runs after it. */
  private move(job: Job, step: Step, index: number, running: Job | undefined): Job | undefined {
    switch (step.kind) {
      case 'waiting':
        job.waitingStep = index;
        return running;
      case 'queued':
        job.queuedStep = index;
        return running;
      case 'cancelled':
        job.leftStep = Math.min(job.leftStep, index);
        return running;
      case 'started':
        job.startedStep = job.leftStep = index;
        job.outer = running;
        return job;
      case 'finished':
        return job.outer;
      default:
        return running;
    }
  }

  step(index: number): Step {
    return at(this.steps, index);
  }

  jobOf(step: Step): Job | undefined {
    return this.jobs.get(step.job ?? 0);
  }

  running(index: number): Job | undefined {
    return this.runningJobs[index];
  }

  /** Returns the running job as it stands at a step: one that calls several functions has the latest. */
  onStack(index: number): Job | undefined {
    const job = this.running(index);
    return job && { ...job, ...this.callbacks[index] };
  }

  /** Counts the logs printed once a step is done. */
  logCount(index: number): number {
    return at(this.logCounts, index);
  }

  lineCount(index: number): number {
    return at(this.lineCounts, index);
  }

  /** Returns the jobs that are in a queue once a step is done, front first. */
  queued(index: number): Job[] {
    return this.select((job) => job.queuedStep <= index && index < job.leftStep)
      .sort((a, b) => (a.dueAt ?? 0) - (b.dueAt ?? 0) || a.queuedStep - b.queuedStep);
  }

  /** Returns the jobs that have been asked for, but are in no queue until something else happens. */
  waiting(index: number): Job[] {
    return this.select((job) => job.waitingStep <= index && index < Math.min(job.queuedStep, job.leftStep));
  }

  private select(test: (job: Job) => boolean): Job[] {
    const found: Job[] = [];
    for (const job of this.jobs.values()) {
      if (test(job)) {
        found.push(job);
      }
    }
    return found;
  }

  /** Returns the call that a step is about, if it is in the user's code. */
  call(index: number): Span | undefined {
    const [step, job] = [this.step(index), this.running(index)];
    if (step.kind === 'called') {
      return undefined;
    }
    return this.program.span(step.kind === 'started' && job && resumes(job) ? job.span : step.span);
  }

  /** Returns the function that is running at a step. */
  body(index: number): Span | undefined {
    const job = this.running(index);
    const callback = job && !resumes(job) ? this.program.span(this.callbacks[index]?.callback) : undefined;
    // The code of an on… attribute is known only by its first call.
    const outermost = this.program.span(this.step(index).stack?.at(-1)?.span) ?? callback;
    const isInside = callback && outermost?.file === callback.file && callback.line <= outermost.line && outermost.line <= callback.endLine;
    return isInside ? callback : undefined;
  }

  /** Returns the queue whose colour a step takes. */
  colour(index: number): string {
    const step = this.step(index);
    if (step.kind === 'reported') {
      return 'warning';
    }
    return (step.kind === 'finished' || step.kind === 'returned' ? undefined : this.jobOf(step)?.queue) ?? 'none';
  }
}
