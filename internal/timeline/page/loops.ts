// How each model's loop is drawn: the stages of its ring, and its queues in the order they are served.

import type { Model } from './data';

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
  name: string;
  stages: Stage[];
  /** The queues that drain between callbacks, which are drawn inside the ring. */
  inner: QueueRow[];
  groups: QueueGroup[];
}

/** The browser's microtask checkpoint is drawn as a stage, though steps count it to the phase that it follows. */
export const checkpoint = 'microtasks';

const microtasks: QueueRow = {
  label: 'microtasks',
  queues: ['microtask'],
  help: 'Promise callbacks, resumed async functions and queueMicrotask. The queue runs until it is empty.',
};

const ticks: QueueRow = { label: 'nextTick', queues: ['nextTick'], help: 'process.nextTick callbacks. The queue runs until it is empty.' };

const browser: Loop = {
  name: 'Browser',
  stages: [
    { phase: 'task', label: 'task', colour: 'task', help: 'Runs one task: a script, a timer, a message or an event.' },
    { phase: checkpoint, label: 'microtasks', colour: 'microtask', help: 'Runs every microtask, each time the call stack empties.' },
    { phase: 'render', label: 'render', colour: 'frame', help: 'When a frame is due, runs animation frame callbacks and paints.' },
    { phase: 'idle', label: 'idle', colour: 'idle', help: 'When no task can run, runs idle callbacks.' },
  ],
  inner: [],
  groups: [
    { title: 'Drained whenever the stack empties', rows: [microtasks] },
    {
      title: 'Tasks, one per turn',
      rows: [
        { label: 'timers', queues: ['timer'], help: 'setTimeout and setInterval, soonest first.' },
        { label: 'events', queues: ['event'], help: 'Clicks, load events and unhandledrejection.' },
        { label: 'messages', queues: ['message'], help: 'postMessage and MessageChannel.' },
        { label: 'network', queues: ['network'], help: 'fetch and XMLHttpRequest.' },
        { label: 'postTask', queues: ['task'], help: 'scheduler.postTask and scheduler.yield, which run by priority.', optional: true },
      ],
    },
    {
      title: 'Between tasks',
      rows: [
        { label: 'frame', queues: ['frame'], help: 'requestAnimationFrame callbacks, which run as a batch before a paint.' },
        { label: 'idle', queues: ['idle'], help: 'requestIdleCallback callbacks.', optional: true },
      ],
    },
  ],
};

function node(name: string, drained: string): Loop {
  return {
    name,
    stages: [
      { phase: 'timers', label: 'timers', colour: 'timer', help: 'Runs the setTimeout and setInterval callbacks that are due.' },
      { phase: 'pending callbacks', label: 'pending', colour: 'pending', help: 'Runs I/O callbacks that were put off to this turn.' },
      { phase: 'idle, prepare', label: 'prepare', colour: 'idle', help: 'Idle and prepare: for Node’s own use.' },
      { phase: 'poll', label: 'poll', colour: 'I/O', help: 'Runs the callbacks of finished I/O, and sleeps here when there is nothing to do.' },
      { phase: 'check', label: 'check', colour: 'immediate', help: 'Runs setImmediate callbacks.' },
      { phase: 'close callbacks', label: 'close', colour: 'close', help: 'Runs the close events of sockets and other handles.' },
    ],
    inner: [ticks, microtasks],
    groups: [
      { title: drained, rows: [ticks, microtasks] },
      {
        title: 'Each in its phase',
        rows: [
          { label: 'timers', queues: ['timer'], help: 'setTimeout and setInterval, soonest first. Timers phase.' },
          { label: 'pending', queues: ['pending'], help: 'Deferred I/O callbacks. Pending callbacks phase.', optional: true },
          { label: 'I/O', queues: ['I/O', 'message', 'network'], help: 'Files, sockets, messages and thread-pool work. Poll phase.' },
          { label: 'immediates', queues: ['immediate'], help: 'setImmediate callbacks. Check phase.' },
          { label: 'close', queues: ['close'], help: 'Close events. Close callbacks phase.' },
        ],
      },
    ],
  };
}

export const loops: Record<Model, Loop> = {
  browser,
  node: node('Node', 'Drained after every callback'),
  node10: node('Node 10', 'Drained after each batch'),
};
