// The document, and how the tree's nodes become objects. Every global of the DOM comes from here.

const { adoptHandlers, inheritHandlers } = require('dom/behaviours');
const { NodeList, HTMLCollection, liveList, collection } = require('dom/collections');
const { ShadowRoot, Element, HTMLElement, SVGElement, MathMLElement, namespaces } = require('dom/element');
const { Image, classOf } = require('dom/html-elements');
const { watchers, noteMade, recordChildren, remove, splice } = require('dom/mutation');
const { Node, CharacterData, Text, Comment, DocumentType, DocumentFragment, clone } = require('dom/node');
const { ParentNode, SearchByName, SearchById } = require('dom/parent');
const { escapeName, findLive, selectorOf } = require('dom/selectors');
const { types, stateOf, has, isElement, pathOf, shadows, windowOf } = require('dom/state');
const { Event, CustomEvent, fire, hooks, listenersOf } = require('event-target');
const { expose, exception, include } = require('interface');
const loading = require('native/loading');
const page = require('native/page');
const tree = require('native/tree');
const { dom } = require('window');

/** @type {Map<string, string>} */
const cookies = new Map();

class Document extends Node {
  get nodeType() { return /** @type {number} */ (types.DOCUMENT); }
  get nodeName() { return '#document'; }
  get documentElement() { return tree.selectFirst(this, 'html'); }
  get head() { return tree.selectFirst(this, 'head'); }
  get body() { return tree.selectFirst(this, 'body'); }
  get forms() { return findLive(this, 'form'); }
  get images() { return findLive(this, 'img'); }
  get scripts() { return collection(() => tree.selectAll(this, 'script')); }
  get readyState() { return loading.readyState(this); }
  get currentScript() { return loading.currentScript(this); }
  get defaultView() { return stateOf(this).isInert ? null : windowOf(this); }
  /** @returns {object} */
  get location() { return Reflect.get(windowOf(this), 'location'); }
  set location(address) { Reflect.set(windowOf(this), 'location', address); }
  get URL() { return `${this.location}`; }
  get compatMode() { return this.doctype ? 'CSS1Compat' : 'BackCompat'; }
  get doctype() { return tree.children(this).find((child) => child.nodeType === types.DOCTYPE) ?? null; }
  get scrollingElement() { return this.compatMode === 'BackCompat' ? this.body : this.documentElement; }
  get fullscreenElement() { return null; }
  get adoptedStyleSheets() { return (stateOf(this).adoptedSheets ??= []); }
  set adoptedStyleSheets(sheets) { stateOf(this).adoptedSheets = [...sheets]; }
  /** @returns {object} */
  get timeline() { return require('dom/animation').timeline; }
  get hidden() { return false; }
  get visibilityState() { return 'visible'; }
  get implementation() { return host.guard({ createHTMLDocument: () => newInertDocument(''), hasFeature: () => true }, 'DOMImplementation', 'DOMImplementation'); }
  get title() { return tree.selectFirst(this, 'title')?.textContent?.trim().replace(/\s+/g, ' ') ?? ''; }
  set title(text) {
    const title = tree.selectFirst(this, 'title') ?? this.head?.appendChild(this.createElement('title'));
    if (title) title.textContent = text;
  }

  get cookie() {
    host.outside();
    return [...cookies].map(([name, value]) => `${name}=${value}`).join('; ');
  }

  set cookie(text) {
    const [, name, value] = /^\s*([^=;]*)=([^;]*)/.exec(text) ?? host.stop('browser.nameless-cookie');
    if (/;\s*(max-age=(0|-)|expires=[^;]*19\d\d)/i.test(text)) cookies.delete(name);
    else cookies.set(name, value.trim());
  }

  get activeElement() {
    const { focused } = stateOf(this);
    if (!focused && !page.isPackageCalling()) page.ignoreAutofocus();
    return pathOf(focused ?? null).find((node) => tree.root(node) === this) ?? this.body;
  }

  hasFocus() { return true; }
  /** @returns {object[]} */
  getAnimations() { return require('dom/animation').animationsOf(this, true); }
  /** @returns {object} */
  getSelection() { return this === tree.top() ? require('dom/selection').getSelection() : host.stop('browser.frame-api', { name: 'getSelection' }); }
  /** @returns {object} */
  createRange() { return new (require('dom/selection').Range)(); }
  createDocumentFragment() { return new DocumentFragment(); }

  /** @param {unknown} data */
  createTextNode(data) { return new Text(`${data}`); }

  /** @param {unknown} data */
  createComment(data) { return new Comment(`${data}`); }

  /**
   * @param {unknown} name
   * @param {{is?: string}} [options]
   * @returns {Element}
   */
  createElement(name, options) {
    if (!/^[a-zA-Z_:\u0080-\uffff][^\s/>]*$/.test(`${name}`)) {
      throw exception('InvalidCharacterError', `Failed to execute 'createElement' on 'Document': The tag name provided ('${name}') is not a valid name.`);
    }
    const localName = `${name}`.toLowerCase();
    const isCustom = localName.includes('-') || options?.is;
    return isCustom ? require('dom/custom-elements').create(localName, options?.is) : tree.create(types.ELEMENT, localName, '');
  }

  /**
   * @param {unknown} address
   * @param {unknown} name
   */
  createElementNS(address, name) {
    const namespace = Object.keys(namespaces).find((key) => namespaces[key] === address) ?? 'svg';
    return namespace ? tree.create(types.ELEMENT, `${name}`, namespace) : this.createElement(name);
  }

  /**
   * @param {Node} root
   * @param {import('dom/tree-walker').Filter} [filter]
   * @returns {object}
   */
  createTreeWalker(root, whatToShow = -1, filter = null) { return require('dom/tree-walker').newWalker(root, whatToShow, filter); }

  /** @param {string} kind */
  createEvent(kind) {
    if (!/^(Events?|HTMLEvents|CustomEvent)$/i.test(kind)) host.unmodelled(`document.createEvent('${kind}')`);
    return /^Custom/i.test(kind) ? new CustomEvent('') : new Event('');
  }

  /** @param {Node} node */
  importNode(node, deep = false) { return clone(node, deep, false); }

  /** @param {Node} node */
  adoptNode(node) {
    remove(node);
    return node;
  }

  /** @param {unknown} name */
  getElementsByName(name) { return liveList(() => tree.selectAll(this, `[name=${escapeName(`${name}`)}]`)); }

  /** @param {unknown[]} parts */
  write(...parts) {
    const [parent, markup] = [this.currentScript?.parentNode, parts.join('')];
    if (!parent || !loading.isParsing(this)) host.stop('browser.late-write');
    const isBodyContent = parent === this.head && !/^\s*(<(link|meta|script|style|title)\b|$)/i.test(markup);
    if (isBodyContent) loading.openBody(this);
    const target = (isBodyContent && this.body) || parent;
    const written = tree.parse(target, markup);
    // Such a script would hold up the parser, or be finished by a later call.
    if (tree.selectFirst(written, 'script[src], script[type=module]') || /<script(?![^]*<\/script)/i.test(markup)) host.stop('browser.written-script');
    noteMade(written);
    for (const node of tree.children(written)) splice(target, node, null);
  }

  /** @param {unknown[]} parts */
  writeln(...parts) { this.write(...parts, '\n'); }

  [Symbol.for('nodejs.util.inspect.custom')]() { return '#document'; }
}

/**
 * @param {string} markup
 * @returns {Document}
 */
function newInertDocument(markup) {
  const inert = require('native/subframes').blank({}, markup);
  tree.selectAll(inert, 'script').forEach(loading.markStarted);
  stateOf(inert).isInert = true;
  return inert;
}

class DOMParser {
  /**
   * @param {unknown} markup
   * @param {unknown} type
   * @returns {Document}
   */
  parseFromString(markup, type) { return type === 'text/html' ? newInertDocument(`${markup}`) : host.unmodelled(`DOMParser for ${type}`); }
}

include(Document, ParentNode, SearchByName, SearchById);
inheritHandlers(Document, ['Document']);
for (const name of ['parseHTML', 'parseHTMLUnsafe']) Reflect.set(Document, name, host.standIn(`Document.${name}`));
expose({ Document, DOMParser });

/** @type {Record<number, {prototype: object}>} */
const classes = { [types.TEXT]: Text, [types.COMMENT]: Comment, [types.DOCUMENT]: Document, [types.DOCTYPE]: DocumentType, [types.FRAGMENT]: DocumentFragment };

tree.start({
  adoptHandlers,
  prototypeFor: (nodeType, kind, namespace) => (classes[nodeType] ?? (namespace === 'math' ? MathMLElement : namespace ? SVGElement : classOf(kind))).prototype,

  noteParsed(node) {
    const parent = tree.parent(node);
    if (!parent) return;
    recordChildren(parent, [node], [], tree.previous(node), null);
    if (!isElement(node)) return;
    if (node.localName === 'iframe') require('dom/frames').connect(node);
    if (node.localName === 'details' && has(node, 'open')) require('dom/toggles').noteDetailsToggled(node);
    for (const watcher of watchers) watcher.parsed?.(node);
  },

  fireLoadingEvent(document, type) {
    if (type === 'load' || type === 'pageshow') fire(windowOf(document), new Event(type), document);
    else fire(document, new Event(type, { bubbles: type === 'DOMContentLoaded' }));
  },

  fireSimpleEvent: (target, type) => fire(target, new Event(type)),

  fireAtLink(link, type, isInvented) {
    if (isInvented && listenersOf(link, 'load').length + listenersOf(link, 'error').length > 0) host.assume('browser.foreign-sheet');
    if (link.isConnected) fire(link, new Event(type));
  },

  fireAtImage(image, type, isInvented) {
    if (isInvented && listenersOf(image, 'load').length + listenersOf(image, 'error').length > 0) host.assume('browser.foreign-image');
    stateOf(image).isImagePending = false;
    fire(image, new Event(type));
  },
});

dom.selectorOf = (target) => (tree.isNode(target) ? selectorOf(target) : 'body');

dom.parentOf = (target, event) => {
  if (!tree.isNode(target)) return null;
  if (target instanceof Document) return event.type === 'load' ? null : target.defaultView;
  if (!shadows.exist) return tree.parent(target);
  return require('dom/shadow').slotOf(target) ?? tree.parent(target) ?? (event.composed ? tree.host(target) : null);
};

hooks.retarget = (target, viewer) => (shadows.exist && tree.isNode(target) ? require('dom/shadow').retarget(target, viewer) : target);

module.exports = {
  document: tree.top(),
  DOMParser, Document, HTMLDocument: Document, Node, CharacterData, Text, Comment, DocumentType, DocumentFragment, ShadowRoot,
  Element, HTMLElement, SVGElement, MathMLElement, NodeList, HTMLCollection, Image,
};

// These are built only when a program names them.
for (const kind of tree.elementKinds) Object.defineProperty(module.exports, `HTML${kind}Element`, { get: () => classOf(kind) });
