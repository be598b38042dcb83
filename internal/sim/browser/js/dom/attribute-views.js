// classList, dataset and style: three ways to read and write an element's attributes.

const { List, IterableList } = require('dom/collections');
const { setAttribute } = require('dom/mutation');
const { exception, internal } = require('interface');
const tree = require('native/tree');

/** @import { Element } from 'dom/types' */

/** @param {string} name */
const toDashes = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @param {string} name */
const toCamelCase = (name) => name.replace(/-([a-z])/g, (_all, /** @type {string} */ letter) => letter.toUpperCase());

/** @type {WeakMap<object, Element>} */
const owners = new WeakMap();

/** @param {object} list */
const ownerOf = (list) => /** @type {Element} */ (owners.get(list));

/** @param {Element} element */
const classesOf = (element) => [...new Set(tree.attribute(element, 'class')?.match(/\S+/g) ?? [])];

/** @param {unknown} token */
function checkToken(token) {
  const text = `${token}`;
  if (text === '') throw exception('SyntaxError', 'The token provided must not be empty.');
  if (/\s/.test(text)) throw exception('InvalidCharacterError', `The token provided ('${text}') contains HTML space characters, which are not valid in tokens.`);
  return text;
}

/**
 * @param {object} list
 * @param {string[]} tokens
 */
function setTokens(list, tokens) {
  const element = ownerOf(list);
  if (tokens.length > 0 || tree.attribute(element, 'class') !== null) setAttribute(element, 'class', [...new Set(tokens)].join(' '));
}

class DOMTokenList extends IterableList {
  get value() { return tree.attribute(ownerOf(this), 'class') ?? ''; }
  set value(value) { setAttribute(ownerOf(this), 'class', `${value}`); }

  toString() { return this.value; }

  /** @param {unknown} token */
  contains(token) { return classesOf(ownerOf(this)).includes(`${token}`); }

  /** @param {unknown[]} tokens */
  add(...tokens) { setTokens(this, [...classesOf(ownerOf(this)), ...tokens.map(checkToken)]); }

  /** @param {unknown[]} tokens */
  remove(...tokens) {
    const removed = tokens.map(checkToken);
    setTokens(this, classesOf(ownerOf(this)).filter((token) => !removed.includes(token)));
  }

  /**
   * @param {unknown} token
   * @param {unknown} [force]
   */
  toggle(token, force) {
    const isPresent = this.contains(checkToken(token));
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted && !isPresent) this.add(token);
    if (isPresent && !isWanted) this.remove(token);
    return isWanted;
  }

  /**
   * @param {unknown} token
   * @param {unknown} replacement
   */
  replace(token, replacement) {
    const isPresent = this.contains(checkToken(token));
    if (isPresent) setTokens(this, classesOf(ownerOf(this)).map((each) => (each === `${token}` ? checkToken(replacement) : each)));
    return isPresent;
  }
}

/** @param {Element} element */
function newClassList(element) {
  const list = new DOMTokenList(internal, () => classesOf(element));
  owners.set(list, element);
  return list;
}

/** @param {Element} element */
function newDataset(element) {
  const attributeOf = (/** @type {string | symbol} */ name) => `data-${toDashes(String(name))}`;
  const read = (/** @type {string | symbol} */ name) => tree.attribute(element, attributeOf(name)) ?? undefined;
  return new Proxy({}, {
    get: (target, name) => read(name) ?? Reflect.get(target, name),
    has: (target, name) => read(name) !== undefined || name in target,
    set(_target, name, value) {
      setAttribute(element, attributeOf(name), `${value}`);
      return true;
    },
    deleteProperty(_target, name) {
      setAttribute(element, attributeOf(name), null);
      return true;
    },
    ownKeys: () => tree.attributeNames(element).filter((name) => name.startsWith('data-')).map((name) => toCamelCase(name.slice('data-'.length))),
    getOwnPropertyDescriptor: (_target, name) => (read(name) === undefined ? undefined : { value: read(name), writable: true, enumerable: true, configurable: true }),
  });
}

/**
 * @param {string} text
 * @returns {Map<string, string>}
 */
function parseStyle(text) {
  return new Map([...text.matchAll(/([\w-]+)\s*:((?:\([^)]*\)|[^;])+)/g)].map(([, name, value]) => [name, value.trim()]));
}

/** @param {Element} element */
const inlineStyle = (element) => parseStyle(tree.attribute(element, 'style') ?? '');

/** @param {Map<string, string>} declarations */
const printStyle = (declarations) => [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');

/**
 * Values are kept as they were written: CSS is not parsed.
 * @param {Element} element
 */
function newStyle(element) {
  const read = () => inlineStyle(element);
  const style = {
    get cssText() { return printStyle(read()); },
    set cssText(text) { setAttribute(element, 'style', printStyle(parseStyle(`${text}`))); },
    get length() { return read().size; },
    getPropertyValue: (/** @type {string} */ name) => read().get(name) ?? '',
    /**
     * @param {string} name
     * @param {unknown} value
     */
    setProperty(name, value) {
      const [declarations, text] = [read(), `${value ?? ''}`.trim()];
      if (text === (declarations.get(name) ?? '')) return;
      if (text === '') declarations.delete(name);
      else declarations.set(name, text);
      setAttribute(element, 'style', printStyle(declarations));
    },
    /** @param {string} name */
    removeProperty(name) {
      const value = style.getPropertyValue(name);
      style.setProperty(name, '');
      return value;
    },
    [Symbol.toStringTag]: 'CSSStyleDeclaration',
  };
  return new Proxy(style, {
    get: (target, name) => (typeof name === 'symbol' || name in target || name === 'then' ? Reflect.get(target, name) : style.getPropertyValue(toDashes(name))),
    set(target, name, value) {
      if (typeof name === 'symbol' || name in target) return Reflect.set(target, name, value);
      style.setProperty(toDashes(name), value);
      return true;
    },
  });
}

class NamedNodeMap extends List {}

/**
 * The attributes can be read this way, but not changed.
 * @param {Element} element
 */
function attributeList(element) {
  const describe = (/** @type {string} */ name) => Object.freeze({ name, localName: name, nodeName: name, value: tree.attribute(element, name) });
  return new NamedNodeMap(internal, () => tree.attributeNames(element).map(describe));
}

host.guard(DOMTokenList.prototype, 'DOMTokenList', 'DOMTokenList');
host.guard(NamedNodeMap.prototype, 'NamedNodeMap', 'NamedNodeMap');

module.exports = { DOMTokenList, attributeList, inlineStyle, newClassList, newDataset, newStyle, toDashes };
