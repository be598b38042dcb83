// The window of a frame. It has its own document, listeners and variables, and takes the language and
// the other APIs from the top window, since the interpreter has only one set of those.

const { stateOf, documentOf, windowOf } = require('dom/state');
const { EventTarget, forgetListeners } = require('event-target');
const page = require('native/page');
const tree = require('native/tree');
const { Window, postMessage, inheritHandler } = require('window');

/** @import { Document, Element } from 'dom/types' */

/** @typedef {(code: string, value?: unknown) => unknown} Evaluate Runs code inside one of the frame's scripts. */

/** What a frame's own work is queued with, and what takes it back when the frame goes. */
const cancellers = { setTimeout: 'clearTimeout', setInterval: 'clearInterval', requestAnimationFrame: 'cancelAnimationFrame', requestIdleCallback: 'cancelIdleCallback' };

/** A frame has its own of these, which the model lacks. */
const unshared = ['history', 'customElements', 'globalThis', 'getSelection', 'scroll', 'scrollTo', 'scrollBy', 'scrollX', 'scrollY', 'pageXOffset', 'pageYOffset'];

/** @param {Element} element */
const addressOf = (element) => (tree.attribute(element, 'srcdoc') === null ? tree.attribute(element, 'src') || 'about:blank' : 'about:srcdoc');

/**
 * @param {Element} element
 * @param {() => Document} currentDocument
 */
function newFrameWindow(element, currentDocument) {
  /** @type {Evaluate[]} */
  let scripts = [];
  /** @type {Map<string, Evaluate | undefined>} */
  const owners = new Map();
  /** @type {(() => void)[]} */
  let cancellations = [];
  /** Set while a script is being asked for a name. It notes that the script had to look further. */
  let probe = /** @type {{isMissed: boolean} | undefined} */ (undefined);

  /**
   * Finds the script that declares a variable.
   * @param {string | symbol} name
   */
  function ownerOf(name) {
    if (typeof name !== 'string' || !/^[\p{L}_$][\p{L}\d_$]*$/u.test(name) || name === 'arguments') return undefined;
    if (!owners.has(name)) owners.set(name, scripts.findLast((evaluate) => declares(evaluate, name)));
    return owners.get(name);
  }

  /**
   * @param {Evaluate} evaluate
   * @param {string} name
   */
  function declares(evaluate, name) {
    const asking = (probe = { isMissed: false });
    try {
      evaluate(`(${name} = ${name})`);
    } catch (error) {
      // A constant, or a variable before its declaration, throws too. A keyword does not parse.
      if (error instanceof SyntaxError) return false;
    } finally {
      probe = undefined;
    }
    return !asking.isMissed;
  }

  /** @type {Record<string | symbol, unknown>} */
  const own = Object.create(Window.prototype);

  /** @param {string | symbol} name */
  function isHandler(name) {
    const isReal = typeof name === 'string' && name.startsWith('on') && page.isRealGlobal(name);
    if (isReal) inheritHandler(name.slice('on'.length));
    return isReal;
  }

  /** @param {string | symbol} name */
  const isShared = (name) => typeof name === 'string' && page.isRealGlobal(name) && !isHandler(name) && !(name in own);

  /** @param {string | symbol} name */
  function elementNamed(name) {
    return typeof name === 'string' ? (tree.selectAll(currentDocument(), '[id]').find((each) => tree.attribute(each, 'id') === name) ?? undefined) : undefined;
  }

  /** @param {string | symbol} name */
  const isOwn = (name) => isHandler(name) || name in own || ownerOf(name) !== undefined || elementNamed(name) !== undefined;

  /** @type {object} */
  const window = new Proxy(own, {
    has: (_target, name) => isOwn(name) || isShared(name),
    get(_target, name) {
      if (typeof name === 'string' && /^\d+$/.test(name)) return windowsIn(currentDocument())[Number(name)];
      const evaluate = ownerOf(name);
      if (evaluate) return evaluate(String(name));
      if (!isShared(name)) return name in own ? Reflect.get(own, name, window) : elementNamed(name);
      if (unshared.includes(String(name))) host.stop('browser.frame-api', { name: String(name) });
      if (/^[A-Z]/.test(String(name))) host.assume('browser.shared-classes');
      return Reflect.get(globalThis, name);
    },
    set(_target, name, value) {
      const evaluate = ownerOf(name);
      if (evaluate) evaluate(`${String(name)} = arguments[1]`, value);
      return Boolean(evaluate) || (isHandler(name) ? Reflect.set(own, name, value, window) : Reflect.set(own, name, value));
    },
  });

  /** @param {Evaluate} evaluate */
  function declare(evaluate) {
    scripts.push(evaluate);
    owners.clear();
  }

  // A name that the scope does not have is looked up in the top window.
  const scope = new Proxy({}, {
    has(_target, name) {
      if (name === 'eval' || String(name).startsWith('__loop')) return name === '__loopDeclare';
      if (probe) return (probe.isMissed = true);
      // The compiler's helpers start with two underscores.
      return isOwn(name) || unshared.includes(String(name)) || (!isShared(name) && !String(name).startsWith('__') && page.isDeclared(String(name)));
    },
    get(_target, name) {
      if (probe || typeof name === 'symbol') return undefined;
      if (name === '__loopDeclare') return declare;
      return isOwn(name) || isShared(name) ? Reflect.get(window, name) : host.stop('browser.outer-variable', { name });
    },
    set: (_target, name, value) => Boolean(probe) || Reflect.set(window, name, value),
  });

  function furnish() {
    Object.defineProperties(own, Object.getOwnPropertyDescriptors({
      window, self: window, frames: window, globalThis: window, parent: windowOf(element), top: globalThis, frameElement: element,
      name: tree.attribute(element, 'name') ?? '',
      get document() { return currentDocument(); },
      get length() { return windowsIn(currentDocument()).length; },
      get location() { return require('navigation').fixedLocation(addressOf(element)); },
      set location(_address) { host.stop('browser.frame-navigation'); },
      [Symbol.toStringTag]: 'Window',
    }));
    for (const method of /** @type {const} */ (['addEventListener', 'removeEventListener', 'dispatchEvent'])) own[method] = EventTarget.prototype[method].bind(window);
    own.postMessage = postMessage.bind(window);
    for (const [start, cancel] of Object.entries(cancellers)) {
      own[start] = (/** @type {unknown[]} */ ...values) => {
        const id = Reflect.apply(Reflect.get(globalThis, start), undefined, values);
        cancellations.push(() => Reflect.apply(Reflect.get(globalThis, cancel), undefined, [id]));
        return id;
      };
    }
  }

  /** Ends all that the frame's document has started. */
  function reset() {
    for (const cancel of cancellations) cancel();
    [scripts, cancellations] = [[], []];
    owners.clear();
    forgetListeners(window);
    for (const key of Reflect.ownKeys(own)) delete own[key];
    furnish();
  }

  furnish();
  exposeFrames(documentOf(element));
  return { window, scope, reset };
}

/**
 * @param {Document} document
 * @returns {object[]}
 */
function windowsIn(document) {
  return tree.selectAll(document, 'iframe').flatMap((each) => stateOf(each).frame?.window ?? []);
}

/**
 * The top window has its frames as a list, and by their names.
 * @param {Document} document
 */
function exposeFrames(document) {
  if (document !== tree.top()) return;
  Object.defineProperty(globalThis, 'length', { configurable: true, get: () => windowsIn(document).length });
  tree.selectAll(document, 'iframe').forEach((each, index) => {
    Object.defineProperty(globalThis, index, { configurable: true, get: () => windowsIn(document)[index] });
    const name = tree.attribute(each, 'name');
    if (name && !Object.hasOwn(globalThis, name)) Object.defineProperty(globalThis, name, { configurable: true, get: () => stateOf(each).frame?.window });
  });
}

module.exports = { newFrameWindow };
