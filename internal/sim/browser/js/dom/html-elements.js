// The class of each tag. A class is made when the first element or program needs it.

const { HTMLElement, reflect } = require('dom/element');
const { types } = require('dom/mutation');
const { getHandler, setHandler } = require('event-target');
const { expose } = require('interface');
const tree = require('native/tree');
const { windowHandlerTypes } = require('window');

/** The handlers that <body> keeps for the window. */
const bodyHandlerTypes = ['load', 'error', 'focus', 'blur', 'resize', 'scroll', ...windowHandlerTypes];

/**
 * Gives a class a property that is written as any address and read as an absolute one.
 * @param {{prototype: object}} constructor
 * @param {string} name
 */
function reflectAddress({ prototype }, name) {
  Object.defineProperty(prototype, name, {
    get() {
      const address = this.getAttribute(name);
      return address === null || /^[a-z]+:/.test(address) ? (address ?? '') : new (require('url').URL)(address, require('location').location.href).href;
    },
    set(address) { this.setAttribute(name, address); },
  });
}

/** @type {Record<string, (constructor: {prototype: object}) => void>} */
const members = {
  Anchor(constructor) {
    reflect(constructor, ['target', 'rel', 'download']);
    reflectAddress(constructor, 'href');
  },
  Body({ prototype }) {
    for (const type of bodyHandlerTypes) {
      Object.defineProperty(prototype, `on${type}`, {
        get() { return getHandler(globalThis, type); },
        set(value) { setHandler(globalThis, type, value); },
      });
    }
  },
  Image(constructor) {
    reflect(constructor, ['alt']);
    reflectAddress(constructor, 'src');
  },
  Link(constructor) {
    reflect(constructor, ['rel']);
    reflectAddress(constructor, 'href');
  },
  Script(constructor) {
    reflect(constructor, ['type'], ['defer', 'async']);
    reflectAddress(constructor, 'src');
    Object.defineProperty(constructor.prototype, 'text', { get() { return this.textContent; }, set(text) { this.textContent = text; } });
  },
  Template({ prototype }) {
    Object.defineProperty(prototype, 'content', { get() { return tree.content(this); } });
  },
};

const controls = ['Button', 'FieldSet', 'Form', 'Input', 'Label', 'Option', 'Select', 'TextArea'];

/** @type {Map<string, typeof HTMLElement>} */
const classes = new Map([['', HTMLElement]]);

/**
 * @param {string} kind The middle of the class's name.
 * @returns {typeof HTMLElement}
 */
function classOf(kind) {
  let constructor = classes.get(kind);
  if (!constructor) {
    const name = `HTML${kind}Element`;
    constructor = class extends (kind === 'Audio' || kind === 'Video' ? classOf('Media') : HTMLElement) {};
    Object.defineProperty(constructor, 'name', { value: name });
    if (controls.includes(kind)) require('dom/controls').addMembers(kind, constructor);
    members[kind]?.(constructor);
    expose({ [name]: constructor });
    classes.set(kind, constructor);
  }
  return constructor;
}

function Image() {
  return tree.create(types.ELEMENT, 'img', '');
}

module.exports = { Image, bodyHandlerTypes, classOf };
