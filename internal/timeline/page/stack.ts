import { jobCard } from './card';
import type { LaneActions } from './card';
import type { Step } from './data';
import { element } from './dom';
import { callsListeners } from './run';
import type { Job, Run } from './run';
import { say } from './words';

/** The call stack, which grows upwards from the card of the job that is running. */
export class Stack {
  private readonly frames = element('div', { class: 'frames' });
  readonly root = element('div', { class: 'stack' }, element('h3', {}, say('page.stack')), this.frames);

  constructor(private readonly run: Run, private readonly actions: LaneActions) {}

  show(index: number): void {
    const job = this.run.onStack(index);
    if (!job) {
      this.frames.replaceChildren(element('span', { class: 'empty' }, say('page.empty-stack')));
      return;
    }
    const step = this.run.step(index);
    this.frames.dataset.colour = job.queue;
    this.frames.replaceChildren(...this.builtIn(step), ...this.userFrames(step, job), jobCard(this.run, job, this.actions));
    this.frames.scrollTop = -this.frames.scrollHeight;
  }

  /** Returns the built-in function that the innermost frame is calling, where the source names it. */
  private builtIn(step: Step): HTMLElement[] {
    const call = step.kind !== 'called' && this.run.program.span(step.stack?.[0]?.span);
    const name = call && /^(?:new )?[\p{ID_Continue}$.]+(?=\()/u.exec(this.run.program.quote(call))?.[0];
    return name && name !== 'await' && name !== 'yield' ? [element('div', { class: 'frame built-in' }, element('span', { class: 'function' }, `${name}()`))] : [];
  }

  /** The card stands for the outermost frame, unless deeper ones were left out. */
  private userFrames(step: Step, job: Job): HTMLElement[] {
    const { program } = this.run;
    const stack = step.stack ?? [];
    const outermostIsCard = !step.deeper && (!stack.at(-1)?.name || (stack.at(-1)?.name === job.function && !callsListeners(job)));
    const frames = (outermostIsCard ? stack.slice(0, -1) : stack).map((frame) =>
      element(
        'div',
        { class: 'frame' },
        element('span', { class: 'function' }, frame.name ? `${frame.name}()` : say('page.anonymous')),
        element('span', { class: 'place' }, program.place(program.span(frame.span))),
      ),
    );
    return step.deeper ? [...frames, element('div', { class: 'frame built-in' }, say('page.more-frames'))] : frames;
  }
}
