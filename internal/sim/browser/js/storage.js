// localStorage and sessionStorage, in memory and empty at the start, as on a first visit.

// A real page may find what an earlier visit has left.
host.outside();

const { expose, internal, refuseConstruction } = require('interface');

/** @type {WeakMap<object, Map<string, string>>} */
const contents = new WeakMap();

/** @param {object} storage */
function itemsOf(storage) {
  const items = contents.get(storage);
  if (!items) throw new TypeError('Illegal invocation');
  return items;
}

/** @type {(() => void)[]} */
const otherWindows = [];

/**
 * @param {Map<string, string>} items
 * @param {string} key
 * @param {string} [value] Without one the item is removed.
 */
function write(items, key, value) {
  if (items.get(key) !== value) for (const tell of otherWindows) tell();
  if (value === undefined) items.delete(key);
  else items.set(key, value);
  return true;
}

class Storage {
  /** @param {symbol} key */
  constructor(key) {
    refuseConstruction(key, 'Storage');
    /** @type {Map<string, string>} */
    const items = new Map();
    // Each item is a property too.
    const storage = new Proxy(this, {
      get: (target, name, receiver) => (typeof name === 'symbol' || name in target ? Reflect.get(target, name, receiver) : items.get(name)),
      set: (_target, name, value) => write(items, String(name), `${value}`),
      has: (target, name) => name in target || items.has(String(name)),
      deleteProperty: (_target, name) => write(items, String(name)),
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_target, name) =>
        items.has(String(name)) ? { value: items.get(String(name)), writable: true, enumerable: true, configurable: true } : undefined,
    });
    contents.set(storage, items);
    return storage;
  }

  get length() { return itemsOf(this).size; }

  /** @param {number} index */
  key(index) { return [...itemsOf(this).keys()][index] ?? null; }

  /** @param {unknown} key */
  getItem(key) { return itemsOf(this).get(`${key}`) ?? null; }

  /**
   * @param {unknown} key
   * @param {unknown} value
   */
  setItem(key, value) { write(itemsOf(this), `${key}`, `${value}`); }

  /** @param {unknown} key */
  removeItem(key) { write(itemsOf(this), `${key}`); }

  clear() { for (const key of itemsOf(this).keys()) write(itemsOf(this), key); }
}

module.exports = {
  ...expose({ Storage }), localStorage: new Storage(internal), sessionStorage: new Storage(internal),
  noteSecondWindow: (/** @type {() => void} */ tell) => otherWindows.push(tell),
};
