// How each host's loop is drawn: the stages of its ring, and its queues in the order they are served.

import type { Model } from './data';
import { say } from './words';

export interface Stage {
  /** The phase, as steps name it. */
  phase: string;
  label: string;
  colour: string;
  help: string;
}

export interface QueueRow {
  label: string;
  /** The queues whose jobs it shows. The first gives the colour. */
  queues: string[];
  help: string;
  /** Whether it is left out of a run that never uses it. */
  optional?: boolean;
}

export interface QueueGroup {
  title: string;
  rows: QueueRow[];
}

export interface Loop {
  stages: Stage[];
  /** The queues that drain between callbacks, which are drawn inside the ring. */
  inner: QueueRow[];
  groups: QueueGroup[];
}

/** The browser's microtask checkpoint is drawn as a stage, though steps count it to the phase that it follows. */
export const checkpoint = 'microtasks';

function microtasks(): QueueRow {
  return { label: say('page.microtasks'), queues: ['microtask'], help: say('page.microtasks-help') };
}

function browser(): Loop {
  return {
    stages: [
      { phase: 'task', label: say('page.task-stage'), colour: 'task', help: say('page.task-stage-help') },
      { phase: checkpoint, label: say('page.microtasks'), colour: 'microtask', help: say('page.microtasks-stage-help') },
      { phase: 'render', label: say('page.render-stage'), colour: 'frame', help: say('page.render-stage-help') },
      { phase: 'idle', label: say('page.idle'), colour: 'idle', help: say('page.idle-stage-help') },
    ],
    inner: [],
    groups: [
      { title: say('page.drained-with-stack'), rows: [microtasks()] },
      {
        title: say('page.tasks'),
        rows: [
          { label: say('page.timers'), queues: ['timer'], help: say('page.timers-help') },
          { label: say('page.events'), queues: ['event'], help: say('page.events-help') },
          { label: say('page.messages'), queues: ['message'], help: say('page.messages-help') },
          { label: say('page.network'), queues: ['network'], help: say('page.network-help') },
          { label: say('page.posted-tasks'), queues: ['task'], help: say('page.posted-tasks-help'), optional: true },
        ],
      },
      {
        title: say('page.between-tasks'),
        rows: [
          { label: say('page.frame'), queues: ['frame'], help: say('page.frame-help') },
          { label: say('page.idle'), queues: ['idle'], help: say('page.idle-help'), optional: true },
        ],
      },
    ],
  };
}

function node(model: Model): Loop {
  const inner = [{ label: say('page.ticks'), queues: ['nextTick'], help: say('page.ticks-help') }, microtasks()];
  return {
    stages: [
      { phase: 'timers', label: say('page.timers'), colour: 'timer', help: say('page.timers-stage-help') },
      { phase: 'pending callbacks', label: say('page.pending'), colour: 'pending', help: say('page.pending-stage-help') },
      { phase: 'idle, prepare', label: say('page.prepare-stage'), colour: 'idle', help: say('page.prepare-stage-help') },
      { phase: 'poll', label: say('page.poll-stage'), colour: 'I/O', help: say('page.poll-stage-help') },
      { phase: 'check', label: say('page.check-stage'), colour: 'immediate', help: say('page.check-stage-help') },
      { phase: 'close callbacks', label: say('page.close'), colour: 'close', help: say('page.close-stage-help') },
    ],
    inner,
    groups: [
      { title: whenDrained(model), rows: inner },
      {
        title: say('page.in-phases'),
        rows: [
          { label: say('page.timers'), queues: ['timer'], help: say('page.node-timers-help') },
          { label: say('page.pending'), queues: ['pending'], help: say('page.pending-help'), optional: true },
          { label: say('page.io'), queues: ['I/O', 'message', 'network'], help: say('page.io-help') },
          { label: say('page.immediates'), queues: ['immediate'], help: say('page.immediates-help') },
          { label: say('page.close'), queues: ['close'], help: say('page.close-help') },
        ],
      },
    ],
  };
}

function whenDrained({ batches }: Model): string {
  if (batches.includes('timer')) {
    return batches.includes('immediate') ? say('page.drained-after-batch') : say('page.drained-after-timer-batch');
  }
  return batches.includes('immediate') ? say('page.drained-after-immediate-batch') : say('page.drained-after-callback');
}

export function loopOf(model: Model): Loop {
  return model.host === 'browser' ? browser() : node(model);
}
