// NodeList and HTMLCollection. A list holds a function that gives its items, so it may be live.

const { internal, refuseConstruction } = require('interface');

/** @import { Element } from 'dom/types' */

/** @type {WeakMap<object, () => unknown[]>} */
const sources = new WeakMap();

/** @param {object} list */
function itemsOf(list) {
  return sources.get(list)?.() ?? [];
}

/** @param {string | symbol} name */
const isIndex = (name) => typeof name === 'string' && /^\d+$/.test(name);

/** @type {ProxyHandler<List & {namedItem?(name: string): unknown}>} */
const indexing = {
  get(target, name, receiver) {
    if (isIndex(name)) return itemsOf(target)[Number(name)];
    return name in target || typeof name === 'symbol' ? Reflect.get(target, name, receiver) : (target.namedItem?.(name) ?? undefined);
  },
  has: (target, name) => (isIndex(name) ? Number(name) < itemsOf(target).length : name in target),
  ownKeys: (target) => [...Object.keys(itemsOf(target)), ...Reflect.ownKeys(target)],
  getOwnPropertyDescriptor: (target, name) => Reflect.getOwnPropertyDescriptor(isIndex(name) ? itemsOf(target) : target, name),
};

class List {
  /**
   * @param {symbol} key
   * @param {() => unknown[]} source
   */
  constructor(key, source) {
    refuseConstruction(key, new.target.name);
    const list = new Proxy(this, indexing);
    sources.set(this, source).set(list, source);
    return list;
  }

  get length() { return itemsOf(this).length; }
  get [Symbol.toStringTag]() { return this.constructor.name; }

  /** @param {number} index */
  item(index) { return itemsOf(this)[index] ?? null; }

  /**
   * @param {number} _depth
   * @param {object} options
   * @param {(value: unknown, options: object) => string} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    return `${this.constructor.name}(${this.length}) ${inspect(itemsOf(this), options)}`;
  }
}

class IterableList extends List {}
class NodeList extends IterableList {}

class HTMLCollection extends List {
  /** @param {string} name */
  namedItem(name) {
    return /** @type {Element[]} */ (itemsOf(this)).find((element) => element.getAttribute('id') === name || element.getAttribute('name') === name) ?? null;
  }
}

// These are Array's own in the browser too, so they see a list change under them.
for (const [{ prototype }, names] of /** @type {const} */ ([[List, [Symbol.iterator]], [IterableList, ['forEach', 'entries', 'keys', 'values']]])) {
  for (const name of names) Object.defineProperty(prototype, name, { value: Reflect.get(Array.prototype, name), writable: true, configurable: true });
}

/** Grows with every change to any tree. */
const changes = { count: 0 };

/**
 * Makes a source compute its items again only after a change.
 * @param {() => unknown[]} compute
 */
function live(compute) {
  let [seen, items] = [-1, /** @type {unknown[]} */ ([])];
  return () => {
    if (seen !== changes.count) [seen, items] = [changes.count, compute()];
    return items;
  };
}

module.exports = {
  List, IterableList, NodeList, HTMLCollection, changes,
  /** @param {unknown[]} nodes */
  staticList: (nodes) => new NodeList(internal, () => nodes),
  /** @param {() => unknown[]} compute */
  liveList: (compute) => new NodeList(internal, live(compute)),
  /** @param {() => unknown[]} compute */
  collection: (compute) => new HTMLCollection(internal, live(compute)),
};
