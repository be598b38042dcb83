const { staticList } = require('dom/collections');
const { watchers } = require('dom/mutation');
const { expose } = require('interface');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */

/**
 * @typedef {object} Options
 * @property {boolean} [childList]
 * @property {boolean} [attributes]
 * @property {boolean} [characterData]
 * @property {boolean} [subtree]
 * @property {boolean} [attributeOldValue]
 * @property {boolean} [characterDataOldValue]
 * @property {string[]} [attributeFilter]
 */

/** @typedef {{observer: MutationObserver, callback: Function, age: number, records: MutationRecord[], nodes: Set<object>}} State */

/**
 * A transient registration follows a node that has left an observed subtree, until the next delivery.
 * @typedef {{state: State, options: Options, isTransient?: boolean}} Registration
 */

/** @type {WeakMap<object, Registration[]>} */
const registrations = new WeakMap();

/** @type {Set<State>} */
const pending = new Set();

/**
 * What the same microtask does after the observers.
 * @type {{steps: () => void, taken: () => void}[]}
 */
const followers = [];

let observerCount = 0;

class MutationRecord {
  /**
   * @param {string} type
   * @param {object} target
   * @param {import('dom/mutation').Change} details
   */
  constructor(type, target, details) {
    const { addedNodes = [], removedNodes = [], previousSibling = null, nextSibling = null, attributeName = null, oldValue = null } = details;
    Object.assign(this, {
      type, target, addedNodes: staticList(addedNodes), removedNodes: staticList(removedNodes),
      previousSibling, nextSibling, attributeName, attributeNamespace: null, oldValue,
    });
  }
}

/**
 * @param {object} node
 * @param {Registration} registration
 */
function register(node, registration) {
  registrations.set(node, [...(registrations.get(node) ?? []), registration]);
  registration.state.nodes.add(node);
}

/**
 * @param {State} state
 * @param {Iterable<object>} nodes
 * @param {boolean} onlyTransient
 */
function unregister(state, nodes, onlyTransient) {
  for (const node of nodes) {
    registrations.set(node, (registrations.get(node) ?? []).filter((each) => each.state !== state || (onlyTransient && !each.isTransient)));
  }
}

/**
 * One microtask serves all observers, oldest first.
 * @param {State} state
 */
function awaitDelivery(state) {
  if (pending.size + followers.length === 0) host.microtask('MutationObserver', deliver);
  pending.add(state);
}

/**
 * @param {() => void} steps
 * @param {() => void} taken Called as the microtask begins. What is asked for after that gets another.
 */
function afterDelivery(steps, taken) {
  if (pending.size + followers.length === 0) host.microtask('slotchange', deliver);
  followers.push({ steps, taken });
}

function deliver() {
  const states = [...pending].sort((one, other) => one.age - other.age);
  const due = followers.splice(0);
  pending.clear();
  for (const { taken } of due) taken();
  for (const state of states) {
    unregister(state, state.nodes, true);
    const records = state.records.splice(0);
    try {
      if (records.length > 0) state.callback.call(state.observer, records, state.observer);
    } catch (error) {
      host.reportError(error);
    }
  }
  for (const { steps } of due) steps();
}

/**
 * Lists the registrations that cover a node.
 * @param {Node} target
 */
function covering(target) {
  /** @type {Registration[]} */
  const found = [];
  for (let node = /** @type {Node | null} */ (target); node; node = tree.parent(node)) {
    found.push(...(registrations.get(node) ?? []).filter(({ options }) => node === target || options.subtree));
  }
  return found;
}

watchers.push({
  changed(type, target, details) {
    /** @type {Map<State, unknown>} */
    const wantsOldValue = new Map();
    for (const { state, options } of covering(target)) {
      if (!options[type] || (type === 'attributes' && options.attributeFilter?.includes(`${details.attributeName}`) === false)) continue;
      wantsOldValue.set(state, wantsOldValue.get(state) || (type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue));
    }
    for (const [state, isWanted] of wantsOldValue) {
      state.records.push(new MutationRecord(type, target, isWanted ? details : { ...details, oldValue: null }));
      tree.chargeRecord();
      awaitDelivery(state);
    }
  },
  removed(node, parent) {
    for (const { state, options } of covering(parent).filter((each) => each.options.subtree)) {
      register(node, { state, options, isTransient: true });
      awaitDelivery(state);
    }
  },
});

/** @param {Options} given */
function readOptions(given) {
  const options = { ...given };
  options.attributes ??= options.attributeOldValue !== undefined || options.attributeFilter !== undefined;
  options.characterData ??= options.characterDataOldValue !== undefined;
  if (!options.childList && !options.attributes && !options.characterData) {
    throw new TypeError("Failed to execute 'observe' on 'MutationObserver': The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.");
  }
  return options;
}

class MutationObserver {
  /** @type {State} */
  #state;

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.");
    this.#state = { observer: this, callback, age: observerCount++, records: [], nodes: new Set() };
  }

  /**
   * @param {object} target
   * @param {Options} given
   */
  observe(target, given) {
    if (!tree.isNode(target)) throw new TypeError("Failed to execute 'observe' on 'MutationObserver': parameter 1 is not of type 'Node'.");
    const options = readOptions(given);
    unregister(this.#state, [target], false);
    register(target, { state: this.#state, options });
  }

  disconnect() {
    unregister(this.#state, this.#state.nodes, false);
    this.#state.nodes.clear();
    this.#state.records = [];
  }

  takeRecords() {
    return this.#state.records.splice(0);
  }
}

module.exports = { ...expose({ MutationObserver, MutationRecord }), WebKitMutationObserver: MutationObserver, afterDelivery };
