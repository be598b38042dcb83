// scheduler.postTask and scheduler.yield. The loop keeps the queues, one for each priority.

const { expose, internal, refuseConstruction } = require('interface');
const queues = require('native/scheduler');

/** @import { Context } from 'native/scheduler' */

const defaultPriority = 'user-visible';

/**
 * What is called with each new priority of a signal that has one.
 * @type {WeakMap<object, ((priority: string) => void)[]>}
 */
const followers = new WeakMap();

/** @param {unknown} priority */
function checkPriority(priority) {
  const name = `${priority}`;
  if (!['user-blocking', defaultPriority, 'background'].includes(name)) {
    throw new TypeError(`The provided value '${name}' is not a valid enum value of type TaskPriority.`);
  }
  return name;
}

/**
 * Queues a task that follows its signal: in aborting, and in priority unless it has one of its own.
 * @param {string} api
 * @param {Context} context
 * @param {{delay?: number, isContinuation?: boolean}} options
 * @param {() => unknown} callback
 */
function post(api, context, options, callback) {
  return new Promise((resolve, reject) => {
    const { signal } = context;
    signal?.throwIfAborted();
    const priority = checkPriority(context.priority ?? signal?.priority ?? defaultPriority);
    const task = queues.post(api, () => {
      queues.setContext(context);
      try {
        resolve(callback());
      } catch (error) {
        reject(error);
      }
    }, { ...options, priority });
    if (!signal) return;
    if (!context.priority) followers.get(signal)?.push(task.setPriority);
    require('abort').whenAborted(signal, () => {
      task.cancel();
      reject(signal.reason);
    });
  });
}

class Scheduler {
  /** @param {symbol} key */
  constructor(key) {
    refuseConstruction(key, 'Scheduler');
  }

  /**
   * @param {() => unknown} callback
   * @param {Context & {delay?: number}} [options]
   */
  postTask(callback, { priority, signal, delay = 0 } = {}) {
    if (typeof callback !== 'function') return Promise.reject(new TypeError("Failed to execute 'postTask' on 'Scheduler': parameter 1 is not of type 'Function'."));
    return post('scheduler.postTask', { priority, signal }, { delay }, callback);
  }

  yield() {
    const inherited = queues.context();
    return post('scheduler.yield', typeof inherited === 'string' ? { priority: inherited } : (inherited ?? {}), { isContinuation: true }, () => {});
  }
}

module.exports = { ...expose({ Scheduler }), scheduler: new Scheduler(internal), checkPriority, defaultPriority, followers };
