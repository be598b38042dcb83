// The tests and suites of node:test, and the order in which they and their hooks run.
const timers = require('native/timers');
const { AbortController } = require('abort');
const { AsyncLocalStorage } = require('modules/async_hooks');
const { drive } = require('test/steps');

/** @typedef {import('test/steps').Steps} Steps */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookName */
/** @typedef {{skip?: unknown, todo?: unknown, only?: boolean, concurrency?: number | boolean, timeout?: number, plan?: number}} Options */

/** Holds the test that the running code belongs to. */
const owner = new AsyncLocalStorage();

class Test {
  /** @type {Record<HookName, Function[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** The children that have not started, and those that have. @type {Test[]} */
  waiting = [];
  /** @type {Set<Test>} */
  running = new Set();
  controller = new AbortController();
  /** What the program's functions are given. @type {object} */
  context = {};
  isSuite = false;
  /** Is set once children may start. */
  isOpen = false;
  isOver = false;
  hasFailed = false;
  hasChildFailed = false;
  hasOnly = false;
  hasPrepared = false;
  /** A test waits for its subtests only until they have all been over once. */
  hasWaited = false;
  /** The ends of a suite's body, and of `before` hooks that have been called. @type {import('test/steps').Wait[]} */
  preparations = [];
  assertions = 0;
  /** Ends the present wait early. */
  interrupt = () => {};
  onIdle = () => {};
  onOver = () => {};

  /** @param {Test | undefined} parent @param {string} name @param {Options} options @param {Function} [body] */
  constructor(parent, name, options, body) {
    this.parent = parent;
    this.name = name;
    this.body = body;
    this.options = { ...options };
    /** @type {number} */
    this.concurrency = options.concurrency === true ? Infinity : options.concurrency === false ? 1 : options.concurrency ?? parent?.concurrency ?? 1;
    /** @type {number} */
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    for (let above = parent; above && options.only; above = above.parent) above.hasOnly = true;
  }

  /** The outer ones come first before a test, and last after it. @param {'beforeEach' | 'afterEach'} name @returns {Function[]} */
  inherited(name) {
    const outer = this.parent?.inherited(name) ?? [];
    return name === 'beforeEach' ? [...outer, ...this.hooks[name]] : [...this.hooks[name], ...outer];
  }

  fail() {
    this.hasFailed = true;
    this.interrupt();
  }

  /** Calls one of the program's functions now, and gives the wait for its end. @param {Function} action @returns {import('test/steps').Wait} */
  begin(action) {
    const ended = new Promise((resolve, reject) => {
      const done = action.length === 2 && !this.isSuite ? [(/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined))] : [];
      /** @type {unknown} */
      const result = owner.run(this, () => action.call(this.context, this.context, ...done));
      if (done.length > 0 && result instanceof Promise) this.hasFailed = true;
      if (result instanceof Promise) result.then(resolve, reject);
      else if (done.length === 0) resolve(result);
    });
    let resumed = () => {};
    const settled = ended.then(() => resumed(), () => ((this.hasFailed = true), resumed()));
    const isPending = () => host.promiseState(settled)?.[0] === 'pending';
    return Object.assign((/** @type {() => void} */ resume) => {
      this.interrupt = resumed = () => ((this.interrupt = resumed = () => {}), resume());
      if (!isPending()) resumed();
    }, { isPending });
  }

  /** Runs hooks until one fails. @param {Function[]} hooks @returns {Steps} */
  *callAll(hooks) {
    const hadFailed = this.hasFailed;
    this.hasFailed = false;
    for (const hook of hooks) if (!this.hasFailed) yield this.begin(hook);
    this.hasFailed ||= hadFailed;
  }

  /** A `before` hook of a test that has started runs at once, and the children wait for it. @param {HookName} name @param {Function} hook */
  addHook(name, hook) {
    if (name !== 'before' || this.isSuite) return void this.hooks[name].push(hook);
    this.hasPrepared = true;
    return void this.preparations.push(this.begin(hook));
  }

  /** @param {Test} child */
  add(child) {
    this.waiting.push(child);
    this.startChildren();
  }

  startChildren() {
    while (this.isOpen && this.waiting.length > 0 && this.running.size < this.concurrency) {
      const child = /** @type {Test} */ (this.waiting.shift());
      this.running.add(child);
      drive(child.run());
    }
    if (this.isOpen && this.running.size + this.waiting.length === 0) this.onIdle();
  }

  /** @returns {Steps} */
  *runChildren() {
    if (this.running.size + this.waiting.length === 0) return;
    yield (resume) => {
      this.interrupt = this.onIdle = () => ((this.interrupt = this.onIdle = () => {}), resume());
      this.isOpen = true;
      this.startChildren();
    };
  }

  /** @returns {Steps} */
  *run() {
    const parent = /** @type {Test} */ (this.parent);
    const isFiltered = parent.hasOnly && !this.options.only && !this.hasOnly;
    for (const preparation of [...this.preparations.splice(0), ...parent.preparations.splice(0)]) yield preparation;
    if (parent.hasPrepared) yield;
    if (this.options.skip || isFiltered) yield;
    else yield* this.perform(parent);
    this.isOver = true;
    this.controller.abort();
    parent.hasChildFailed ||= (this.hasFailed || this.hasChildFailed) && !this.options.todo;
    this.onOver();
    parent.running.delete(this);
    parent.hasWaited ||= parent.running.size + parent.waiting.length === 0;
    parent.startChildren();
  }

  /** @param {Test} parent @returns {Steps} */
  *perform(parent) {
    this.hasFailed ||= parent.hasFailed && !parent.parent;
    if (!this.hasFailed) yield* this.callAll(this.isSuite ? this.hooks.before : parent.inherited('beforeEach'));
    const timer = this.timeout === Infinity ? undefined : timers.setTimeout(() => (this.controller.abort(), this.fail()), this.timeout).unref();
    this.isOpen = !this.isSuite;
    if (!this.hasFailed && !this.isSuite) yield this.begin(this.body ?? (() => {}));
    if (!this.hasFailed && !this.hasWaited) yield* this.runChildren();
    timers.clearTimeout(timer);
    this.isOpen = false;
    if (this.running.size > 0) host.assume('node.test-abandoned');
    for (const child of this.running) child.fail();
    this.hasChildFailed ||= this.running.size > 0;
    this.hasFailed ||= (this.options.plan ?? this.assertions) !== this.assertions;
    if (!this.isSuite) yield* this.callAll(parent.inherited('afterEach'));
    yield* this.callAll(this.hooks.after);
    yield;
  }
}

module.exports = { Test, owner };
