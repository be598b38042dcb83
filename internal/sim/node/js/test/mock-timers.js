// mock.timers. Its timers run inside tick(), one after another, with no microtasks in between.
const { coded } = require('internal/errors');

/** @typedef {{id: number, due: number, period?: number, run: () => void}} Timer */

const longestDelay = 2 ** 31 - 1;

const notEnabled = () => coded(Error, 'ERR_INVALID_STATE', 'Invalid state: You should enable MockTimers first by calling the .enable function');

class MockTimers {
  /** @type {Timer[]} */
  #timers = [];
  /** @type {(() => void)[]} */
  #undoers = [];
  #now = 0;
  #lastID = 0;

  /** @param {object} holder @param {string} name @param {unknown} value */
  #replace(holder, name, value) {
    const original = Reflect.get(holder, name);
    this.#undoers.push(() => Reflect.set(holder, name, original));
    Reflect.set(holder, name, value);
  }

  /** @param {string} kind @param {Function} callback @param {unknown[]} values */
  #start(kind, callback, values) {
    // An immediate is due before any timer.
    const given = kind === 'Immediate' ? -1 : Number(values.shift() ?? 0);
    const delay = given > longestDelay ? 1 : given;
    /** @type {Timer & Record<string | symbol, unknown>} */
    const timer = {
      id: ++this.#lastID, due: this.#now + delay, period: kind === 'Interval' ? delay : undefined, run: () => callback(...values),
      hasRef: () => true, ref: () => timer, unref: () => timer, refresh: () => timer,
      close: () => (this.#clear(timer), timer), [Symbol.dispose]: () => this.#clear(timer),
    };
    this.#timers.push(timer);
    return timer;
  }

  /** @param {unknown} timer */
  #clear = (timer) => void (this.#timers = this.#timers.filter((other) => other !== timer));

  /** @param {string} kind */
  #mockTimer(kind) {
    const start = (/** @type {Function} */ callback, /** @type {unknown[]} */ ...values) => this.#start(kind, callback, values);
    for (const holder of [globalThis, require('modules/timers')]) {
      this.#replace(holder, `set${kind}`, start);
      this.#replace(holder, `clear${kind}`, this.#clear);
    }
    this.#replace(require('modules/timers/promises'), `set${kind}`, async (/** @type {unknown[]} */ ...values) => {
      if (kind === 'Interval' || values.length > (kind === 'Timeout' ? 2 : 1)) host.stop('node.mock-options');
      return await new Promise((resolve) => start(resolve, ...values));
    });
  }

  #mockDate() {
    const now = () => this.#now;
    this.#replace(globalThis, 'Date', new Proxy(Date, {
      apply: (Real) => new Real(now()).toString(),
      construct: (Real, values, target) => Reflect.construct(Real, values.length > 0 ? values : [now()], target),
      get: (Real, name) => (name === 'now' ? now : name === Symbol.hasInstance ? (/** @type {unknown} */ value) => value instanceof Real : Reflect.get(Real, name)),
    }));
  }

  /** @param {{apis?: string[], now?: number | Date}} [options] */
  enable({ apis = ['setTimeout', 'setInterval', 'setImmediate', 'Date'], now = 0 } = {}) {
    if (this.#undoers.length > 0) throw coded(Error, 'ERR_INVALID_STATE', 'Invalid state: MockTimers is already enabled!');
    this.#now = Number(now);
    for (const api of apis) {
      if (api === 'Date') this.#mockDate();
      else if (/^set(Timeout|Interval|Immediate)$/.test(api)) this.#mockTimer(api.slice('set'.length));
      else host.stop('node.option', { api: 'mock.timers', option: api });
    }
  }

  /** @param {number} time */
  setTime(time) {
    if (this.#undoers.length === 0) throw notEnabled();
    this.#now = time;
  }

  tick(milliseconds = 1) {
    if (milliseconds < 0) throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'time' ${milliseconds}. Received 'positive integer'`);
    this.setTime(this.#now + milliseconds);
    for (;;) {
      const [timer] = this.#timers.sort((first, second) => first.due - second.due || first.id - second.id);
      if (!timer || timer.due > this.#now) return;
      timer.run();
      if (timer.period === undefined) this.#clear(timer);
      else timer.due += timer.period;
    }
  }

  runAll() {
    this.tick(Math.max(...this.#timers.map(({ due }) => due - this.#now), 0));
  }

  reset() {
    for (const undo of this.#undoers.splice(0)) undo();
    this.#timers = [];
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
