// node:test, when its file is run by itself. The report that it prints is left out.
const { process } = require('native/globals');
const { MockTracker, refuse } = require('test/mock');
const { drive } = require('test/steps');
const { Test, owner } = require('test/tree');

/** @typedef {InstanceType<typeof Test>} Item */
/** @typedef {import('test/tree').Options} Options */

host.spend(3, 30);

const hookNames = /** @type {const} */ (['before', 'after', 'beforeEach', 'afterEach']);

/** What a test's functions are given. */
class TestContext {
  #test;
  /** @type {InstanceType<typeof MockTracker> | undefined} */
  #mock;

  /** @param {Item} test */
  constructor(test) {
    this.#test = test;
    this.name = test.name;
    this.signal = test.controller.signal;
    this.signal.addEventListener('abort', () => this.#mock?.reset());
    for (const name of hookNames) Object.defineProperty(this, name, { value: (/** @type {Function} */ hook) => test.addHook(name, hook) });
  }

  get fullName() {
    const names = [];
    for (let test = this.#test; test.parent; test = test.parent) names.unshift(test.name);
    return names.join(' > ');
  }

  get mock() {
    return (this.#mock ??= new MockTracker());
  }

  /** The same as the module's, but they count for the plan. */
  get assert() {
    return new Proxy(require('modules/assert'), {
      get: (assert, name) => (/** @type {unknown[]} */ ...values) => {
        this.#test.assertions++;
        return Reflect.apply(Reflect.get(assert, name) ?? host.unmodelled(`t.assert.${String(name)}`), undefined, values);
      },
    });
  }

  /** @param {number} count @param {object} [options] */
  plan(count, options) {
    if (options) host.stop('node.option', { api: 't.plan', option: 'wait' });
    this.#test.options.plan = count;
  }

  // These only add to the report.
  diagnostic() {}

  skip() {}

  todo() {
    this.#test.options.todo = true;
  }

  /** @param {...unknown} parameters */
  test(...parameters) {
    this.#test.assertions++;
    return declare(this.#test, parameters, {}, false);
  }
}
refuse(TestContext.prototype, 't', ['attempt', 'error', 'filePath', 'passed', 'runOnly', 'waitFor', 'workerId']);

/** @type {Item | undefined} */
let root;

/** An error that nothing catches fails the test whose code threw it. */
function blameOwner() {
  const test = /** @type {Item | undefined} */ (owner.getStore());
  if (test && !test.isOver) test.fail();
  else process.exitCode = 1;
}

function startRoot() {
  const tree = new Test(undefined, '<root>', {});
  tree.context = new TestContext(tree);
  process.on('uncaughtException', blameOwner).on('unhandledRejection', blameOwner).once('beforeExit', () => {
    if (tree.running.size > 0) host.stop('node.test-never-ends');
    if (tree.hasFailed || tree.hasChildFailed) process.exitCode = 1;
    process.off('uncaughtException', blameOwner).off('unhandledRejection', blameOwner);
  });
  drive((function* () {
    // Node takes ten microtasks to reach the first test.
    yield (resume) => require('interface').afterMicrotasks(7, 'node:test', resume);
    // No test starts while the body of a suite is still adding to it.
    for (const build of tree.waiting.flatMap((child) => child.preparations.splice(0))) if (build.isPending?.()) yield build;
    yield* tree.runChildren();
    tree.isOpen = tree.isOver = true;
    tree.startChildren();
    yield* tree.callAll(tree.hooks.after);
  })());
  return tree;
}

const current = () => /** @type {Item | undefined} */ (owner.getStore()) ?? (root ??= startRoot());

/** @param {Item} parent @param {unknown[]} parameters a name, options and a function, each optional @param {Options} preset @param {boolean} isSuite */
function declare(parent, parameters, preset, isSuite) {
  const body = parameters.find((parameter) => typeof parameter === 'function');
  const options = { ...parameters.find((parameter) => typeof parameter === 'object'), ...preset };
  for (const option of ['signal', 'expectFailure']) if (option in options) host.stop('node.option', { api: 'node:test', option });
  if (parent.isOver && parent.parent) host.stop('node.test-after-parent');
  if (parent.isOver && parent.hooks.after.length > 0) host.assume('node.test-after-hook');
  const test = new Test(parent, typeof parameters[0] === 'string' ? parameters[0] : body?.name || '<anonymous>', options, body);
  test.isSuite = isSuite;
  test.context = new TestContext(test);
  if (isSuite && body && !test.options.skip) test.preparations.push(test.begin(body));
  const over = new Promise((resolve) => (test.onOver = () => resolve(undefined)));
  parent.add(test);
  return parent.isSuite ? Promise.resolve() : over;
}

/** @param {boolean} isSuite */
function declarer(isSuite) {
  const withPreset = (/** @type {Options} */ preset) => (/** @type {unknown[]} */ ...parameters) => declare(current(), parameters, preset, isSuite);
  return Object.assign(withPreset({}), { skip: withPreset({ skip: true }), todo: withPreset({ todo: true }), only: withPreset({ only: true }) });
}

const [test, suite] = [declarer(false), declarer(true)];
for (const name of hookNames) Reflect.set(test, name, (/** @type {Function} */ hook) => current().addHook(name, hook));

module.exports = host.guard(Object.assign(test, { test, it: test, suite, describe: suite, mock: new MockTracker() }), 'node:test', 'node:test');
