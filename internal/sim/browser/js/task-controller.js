const { AbortController, AbortSignal } = require('abort');
const { Event, defineHandlers, dispatch } = require('event-target');
const { expose } = require('interface');
const { checkPriority, defaultPriority } = require('scheduler');
const { defineEvent } = require('window-events');

/** @type {WeakMap<object, {priority: string, followers: ((priority: string) => void)[]}>} */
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
    states.set(this.signal, { priority: checkPriority(priority), followers: [] });
  }

  /** @param {unknown} priority */
  setPriority(priority) {
    const state = states.get(this.signal);
    const previousPriority = state?.priority;
    if (!state || checkPriority(priority) === previousPriority) return;
    state.priority = `${priority}`;
    for (const follower of state.followers) follower(state.priority);
    dispatch(this.signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }), { isTrusted: true });
  }
}

/**
 * Has follower called with each new priority of a signal, if it is one that has a priority.
 * @param {object} signal
 * @param {(priority: string) => void} follower
 */
function follow(signal, follower) {
  states.get(signal)?.followers.push(follower);
}

defineHandlers(TaskSignal.prototype, ['prioritychange']);

module.exports = { ...expose({ TaskController, TaskSignal }), TaskPriorityChangeEvent, follow };
