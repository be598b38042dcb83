// The class of each tag. A class is made when the first element or program needs it.

const { forwardToWindow, inheritHandlers, isAsync } = require('dom/behaviours');
const { HTMLElement, reflect } = require('dom/element');
const { types, stateOf, isElement } = require('dom/state');
const { sendNow } = require('event-target');
const { expose, defineConstants, include } = require('interface');
const tree = require('native/tree');

/** @typedef {{prototype: object}} Class */

/**
 * Gives a class a property that is written as any address and read as an absolute one.
 * @param {Class} constructor
 * @param {string} name
 */
function reflectAddress({ prototype }, name) {
  Object.defineProperty(prototype, name, {
    /** @this {HTMLElement} */
    get() {
      const address = this.getAttribute(name);
      return address === null || /^[a-z]+:/.test(address) ? (address ?? '') : new (require('url').URL)(address, `${require('navigation').location}`).href;
    },
    /** @this {HTMLElement} */
    set(address) { this.setAttribute(name, address); },
  });
}

/** The events that setting each property of <audio> or <video> would lead to. */
const mediaSettings = {
  volume: ['volumechange'], muted: ['volumechange'], playbackRate: ['ratechange'], defaultPlaybackRate: ['ratechange'], srcObject: require('event-names').contentEvents.media,
};

/** @type {Record<string, ((constructor: Class) => void) | undefined>} */
const members = {
  Anchor(constructor) {
    reflect(constructor, ['target', 'rel', 'download']);
    reflectAddress(constructor, 'href');
    for (const part of /** @type {const} */ (['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'])) {
      Object.defineProperty(constructor.prototype, part, {
        /** @this {{href: string}} */
        get() { return require('url').URL.parse(this.href)?.[part] ?? ''; },
        set() { host.unmodelled(`HTMLAnchorElement.${part}`); },
      });
    }
  },
  Body: (constructor) => inheritHandlers(constructor, ['HTMLBodyElement'], forwardToWindow),
  Details: (constructor) => reflect(constructor, ['name'], ['open']),
  Dialog(constructor) {
    const { showDialog, closeDialog, requestClose } = require('dom/toggles');
    reflect(constructor, [], ['open']);
    include(constructor, class extends HTMLElement {
      get returnValue() { return stateOf(this).returnValue ?? ''; }
      set returnValue(value) { stateOf(this).returnValue = `${value}`; }
      show() { showDialog(this, sendNow); }
      showModal() { showDialog(this, sendNow); }
      close(/** @type {unknown} */ result) { closeDialog(this, result, sendNow); }
      requestClose(/** @type {unknown} */ result) { requestClose(this, result, sendNow); }
    });
  },
  IFrame(constructor) {
    reflect(constructor, ['name', 'srcdoc', 'width', 'height', 'sandbox']);
    reflectAddress(constructor, 'src');
    include(constructor, class extends HTMLElement {
      get contentWindow() { return require('dom/frames').contentOf(this)?.window ?? null; }
      get contentDocument() { return require('dom/frames').contentOf(this)?.document ?? null; }
    });
  },
  Image(constructor) {
    reflect(constructor, ['alt', 'srcset']);
    reflectAddress(constructor, 'src');
    Object.defineProperty(constructor.prototype, 'complete', {
      get() {
        const { isImagePending } = stateOf(this);
        if (isImagePending !== false && tree.attribute(this, 'src')) host.assume('browser.image-incomplete');
        return !(isImagePending ?? tree.attribute(this, 'src'));
      },
    });
  },
  Link(constructor) {
    reflect(constructor, ['rel']);
    reflectAddress(constructor, 'href');
  },
  Media(constructor) {
    defineConstants(constructor, {
      NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE: 3,
      HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2, HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4,
    });
    reflectAddress(constructor, 'src');
    inheritHandlers(constructor, ['HTMLMediaElement', 'HTMLVideoElement']);
    for (const [name, events] of Object.entries(mediaSettings)) {
      Object.defineProperty(constructor.prototype, name, {
        get: () => host.unmodelled(`HTMLMediaElement.${name}`),
        set() { require('dom/unfired').wouldFire(this, events); },
      });
    }
  },
  Script(constructor) {
    Object.assign(constructor, { supports: (/** @type {unknown} */ type) => /^(classic|module|importmap)$/.test(`${type}`) || host.unmodelled(`HTMLScriptElement.supports('${type}')`) });
    reflect(constructor, ['type'], ['defer', 'noModule']);
    reflectAddress(constructor, 'src');
    include(constructor, class extends HTMLElement {
      get text() { return this.textContent; }
      set text(text) { this.textContent = text; }
      get async() { return isAsync(this); }
      set async(isWanted) {
        stateOf(this).isForcedAsync = false;
        this.toggleAttribute('async', Boolean(isWanted));
      }
    });
  },
  Slot(constructor) {
    reflect(constructor, ['name']);
    include(constructor, class extends HTMLElement {
      assignedNodes() { return require('dom/shadow').assignedTo(this); }
      assignedElements() { return require('dom/shadow').assignedTo(this).filter(isElement); }
    });
  },
  Template({ prototype }) {
    Object.defineProperty(prototype, 'content', {
      get() {
        stateOf(tree.content(this)).isInert = true;
        return tree.content(this);
      },
    });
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

Object.defineProperty(Image, Symbol.hasInstance, { value: (/** @type {unknown} */ value) => value instanceof classOf('Image') });

module.exports = { Image, classOf };
