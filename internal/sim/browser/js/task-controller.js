const { AbortController, AbortSignal } = require('abort');
const { Event, defineHandlers, sendNow } = require('event-target');
const { expose } = require('interface');
const { checkPriority, defaultPriority, followers } = require('scheduler');
const { defineEvent } = require('window-events');

/** @type {WeakMap<object, {priority: string}>} */
const states = new WeakMap();

const TaskPriorityChangeEvent = defineEvent('TaskPriorityChangeEvent', Event, { previousPriority: undefined });

class TaskSignal extends AbortSignal {
  get priority() { return states.get(this)?.priority; }

  /** @returns {never} */
  static any() {
    return host.unmodelled('TaskSignal.any');
  }
}

class TaskController extends AbortController {
  constructor({ priority = defaultPriority } = {}) {
    super();
    Object.setPrototypeOf(this.signal, TaskSignal.prototype);
    states.set(this.signal, { priority: checkPriority(priority) });
    followers.set(this.signal, []);
  }

  /** @param {unknown} priority */
  setPriority(priority) {
    const state = states.get(this.signal);
    const previousPriority = state?.priority;
    if (!state || checkPriority(priority) === previousPriority) return;
    state.priority = `${priority}`;
    for (const follower of followers.get(this.signal) ?? []) follower(state.priority);
    sendNow(this.signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  }
}

defineHandlers(TaskSignal.prototype, ['prioritychange']);

module.exports = { ...expose({ TaskController, TaskSignal }), TaskPriorityChangeEvent };
