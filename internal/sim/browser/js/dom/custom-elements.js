// Custom elements. A change queues reactions for the elements that it touches, and they run just
// before the program's call returns, so ahead of any microtask.

const { watchers } = require('dom/mutation');
const { types, stateOf, documentOf, elementsIn, isConnected } = require('dom/state');
const { expose, exception, internal, refuseConstruction } = require('interface');
const loading = require('native/loading');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} localName
 * @property {Function & {prototype: object}} constructor
 * @property {Record<string, Function | undefined>} callbacks
 * @property {string[]} observed
 * @property {Element[]} upgrading The elements that its constructor is being run on.
 */

/** @typedef {{definition: Definition, isCustom: boolean, queue: (() => void)[], document?: Node}} Reactions */

/** @type {Map<string, Definition>} */
const definitions = new Map();

/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();

/** @type {Reactions[]} */
let pending = [];

/** @param {string} name */
const isValidName = (name) => /^[a-z][^\sA-Z/>]*$/.test(name) && name.includes('-') && !/^(annotation-xml|color-profile|font-face.*|missing-glyph)$/.test(name);

/** @param {unknown} constructor */
const definitionFor = (constructor) => [...definitions.values()].find((each) => each.constructor === constructor);

/**
 * @param {Element} element
 * @param {string} callbackName
 * @param {unknown[]} values
 */
function react(element, callbackName, ...values) {
  const { reactions } = stateOf(element);
  const callback = reactions?.definition.callbacks[callbackName];
  if (!reactions || !callback) return;
  reactions.queue.push(() => Reflect.apply(callback, element, values));
  pending.push(reactions);
}

/**
 * Each reaction may queue more, which run before the call that caused them returns.
 * @param {(reaction: () => void) => void} [run]
 */
function runReactions(run = (reaction) => reaction()) {
  const due = pending;
  pending = [];
  for (const { queue } of due) {
    for (let reaction = queue.shift(); reaction; reaction = queue.shift()) {
      try {
        run(reaction);
      } catch (error) {
        host.reportError(error);
      }
    }
  }
}

/** @param {Element} element */
function tryUpgrade(element) {
  const state = stateOf(element);
  const definition = definitions.get(state.is ?? tree.attribute(element, 'is') ?? element.localName);
  if (definition?.localName !== element.localName || state.reactions || documentOf(element) !== tree.top()) return;
  /** @type {Reactions} */
  const reactions = (state.reactions = { definition, isCustom: false, queue: [] });
  pending.push(reactions);
  reactions.queue.push(() => {
    const outer = pending;
    pending = [];
    for (const name of tree.attributeNames(element)) {
      if (definition.observed.includes(name)) react(element, 'attributeChangedCallback', name, null, tree.attribute(element, name), null);
    }
    if (isConnected(element)) react(element, 'connectedCallback');
    // Those wait for the constructor, whatever it does.
    const later = reactions.queue.splice(0);
    pending = outer;
    definition.upgrading.push(element);
    try {
      Reflect.construct(definition.constructor, []);
    } finally {
      definition.upgrading = definition.upgrading.filter((each) => each !== element);
    }
    reactions.isCustom = true;
    reactions.queue.push(...later);
  });
}

/**
 * This is the constructor of HTMLElement.
 * @param {Function & {prototype: object}} target
 * @returns {Element}
 */
function construct(target) {
  const definition = definitionFor(target);
  if (!definition) throw new TypeError("Failed to construct 'HTMLElement': Illegal constructor");
  const element = definition.upgrading.pop() ?? tree.create(types.ELEMENT, definition.localName, '');
  stateOf(element).reactions ??= { definition, isCustom: true, queue: [] };
  return Object.setPrototypeOf(element, target.prototype);
}

/**
 * This is createElement, which reports what a constructor throws and goes on.
 * @param {string} localName
 * @param {string} [is]
 * @returns {Element}
 */
function create(localName, is) {
  const definition = definitions.get(is ?? localName);
  try {
    if (definition?.localName === localName) {
      /** @type {Element} */
      const element = Reflect.construct(definition.constructor, []);
      const failure = "Failed to execute 'createElement' on 'Document': The result must not have";
      if (!is && element.hasAttributes()) throw exception('NotSupportedError', `${failure} attributes`);
      if (!is && element.hasChildNodes()) throw exception('NotSupportedError', `${failure} children`);
      return element;
    }
  } catch (error) {
    host.reportError(error);
  }
  const plain = tree.create(types.ELEMENT, localName, '');
  stateOf(plain).is = is;
  return plain;
}

/** @param {Node} node */
const upgradeAll = (node) => elementsIn(node, '*').forEach(tryUpgrade);

/**
 * @param {Element} element
 * @param {Reactions} reactions
 */
function connect(element, reactions) {
  const [before, document] = [reactions.document ?? tree.top(), documentOf(element)];
  reactions.document = document;
  if (document !== before) react(element, 'adoptedCallback', before, document);
  react(element, 'connectedCallback');
}

/** @type {import('dom/mutation').Watcher} */
const watcher = {
  made: upgradeAll,
  settled: () => pending.length > 0 && runReactions(),

  inserted(node) {
    for (const element of isConnected(node) ? elementsIn(node, '*') : []) {
      const { reactions } = stateOf(element);
      if (reactions?.isCustom) connect(element, reactions);
      else tryUpgrade(element);
    }
  },

  removed(node, parent) {
    for (const element of isConnected(parent) ? elementsIn(node, '*') : []) if (stateOf(element).reactions?.isCustom) react(element, 'disconnectedCallback');
  },

  attributeChanged(element, name, value, oldValue) {
    const { reactions } = stateOf(element);
    if (reactions?.isCustom && reactions.definition.observed.includes(name)) react(element, 'attributeChangedCallback', name, oldValue, value, null);
  },

  // No script is running, so microtasks follow each callback.
  parsed(element) {
    tryUpgrade(element);
    runReactions((reaction) => loading.runAsParser('custom element', reaction));
  },
};

class CustomElementRegistry {
  /** @param {symbol} key */
  constructor(key) {
    refuseConstruction(key, 'CustomElementRegistry');
  }

  /**
   * @param {unknown} given
   * @param {Definition['constructor'] & {observedAttributes?: Iterable<unknown>}} constructor
   * @param {{extends?: string}} [options]
   */
  define(given, constructor, options) {
    const [name, failure] = [`${given}`, "Failed to execute 'define' on 'CustomElementRegistry':"];
    if (typeof constructor !== 'function') throw new TypeError(`${failure} parameter 2 is not of type 'Function'.`);
    if (!isValidName(name)) throw exception('SyntaxError', `${failure} "${name}" is not a valid custom element name`);
    if (definitions.has(name)) throw exception('NotSupportedError', `${failure} the name "${name}" has already been used with this registry`);
    if (definitionFor(constructor)) throw exception('NotSupportedError', `${failure} this constructor has already been used with this registry`);
    const callbacks = Object.fromEntries(['connected', 'disconnected', 'adopted', 'attributeChanged'].map((kind) => [`${kind}Callback`, Reflect.get(constructor.prototype, `${kind}Callback`)]));
    if (Reflect.get(constructor, 'formAssociated')) host.unmodelled('formAssociated');
    const observed = callbacks.attributeChangedCallback ? Array.from(constructor.observedAttributes ?? [], String) : [];
    if (definitions.size === 0) watchers.push(watcher);
    definitions.set(name, { name, localName: options?.extends ?? name, constructor, callbacks, observed, upgrading: [] });
    upgradeAll(tree.top());
    awaited.get(name)?.resolve(constructor);
    runReactions();
  }

  /** @param {unknown} name */
  get(name) { return definitions.get(`${name}`)?.constructor; }

  /** @param {unknown} constructor */
  getName(constructor) { return definitionFor(constructor)?.name ?? null; }

  /** @param {unknown} given */
  whenDefined(given) {
    const name = `${given}`;
    if (!isValidName(name)) return Promise.reject(exception('SyntaxError', `Failed to execute 'whenDefined' on 'CustomElementRegistry': "${name}" is not a valid custom element name`));
    if (definitions.has(name)) return Promise.resolve(this.get(name));
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name)?.promise;
  }

  /** @param {Node} root */
  upgrade(root) {
    upgradeAll(root);
    runReactions();
  }
}

expose({ CustomElementRegistry });

module.exports = { CustomElementRegistry, customElements: new CustomElementRegistry(internal), construct, create };
