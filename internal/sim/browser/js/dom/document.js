// The document, and how the tree's nodes become objects. Every global of the DOM comes from here.

const { NodeList, HTMLCollection, liveList, collection } = require('dom/collections');
const { Element, HTMLElement, parse } = require('dom/element');
const { Image, classOf, bodyHandlerTypes } = require('dom/html-elements');
const { types, watchers, exception, recordChildren, splice } = require('dom/mutation');
const { Node, CharacterData, Text, Comment, DocumentType, DocumentFragment, stateOf } = require('dom/node');
const { ParentNode, SearchByName, SearchById, include, escapeName, findLive } = require('dom/parent');
const { defineHandlers, setHandler } = require('event-target');
const { expose } = require('interface');
const page = require('native/page');
const tree = require('native/tree');
const { dom, handlerTypes } = require('window');

/**
 * @param {object} root
 * @param {string} selector
 */
const first = (root, selector) => tree.selectFirst(root, selector)[0];

/** @type {Map<string, string>} */
const cookies = new Map();

class Document extends Node {
  get nodeType() { return types.DOCUMENT; }
  get nodeName() { return '#document'; }
  get documentElement() { return first(this, 'html'); }
  get head() { return first(this, 'head'); }
  get body() { return first(this, 'body'); }
  get forms() { return findLive(this, 'form'); }
  get images() { return findLive(this, 'img'); }
  get scripts() { return collection(() => tree.selectAll(this, 'script')); }
  get readyState() { return page.readyState(); }
  get currentScript() { return page.currentScript(); }
  get defaultView() { return globalThis; }
  get location() { return require('location').location; }
  get URL() { return this.location.href; }
  get hidden() { return false; }
  get visibilityState() { return 'visible'; }
  get title() { return first(this, 'title')?.textContent.trim().replace(/\s+/g, ' ') ?? ''; }
  set title(text) { (first(this, 'title') ?? this.head.appendChild(this.createElement('title'))).textContent = text; }
  get cookie() { return [...cookies].map(([name, value]) => `${name}=${value}`).join('; '); }

  set cookie(text) {
    const [, name, value] = /^\s*([^=;]*)=([^;]*)/.exec(text) ?? host.unmodelled('a cookie with no name');
    if (/;\s*(max-age=(0|-)|expires=[^;]*19\d\d)/i.test(text)) cookies.delete(name);
    else cookies.set(name, value.trim());
  }

  get activeElement() {
    const { focused } = stateOf(this);
    if (!focused) page.ignoreAutofocus();
    return focused?.isConnected ? focused : this.body;
  }

  hasFocus() { return true; }
  createDocumentFragment() { return new DocumentFragment(); }

  /** @param {unknown} data */
  createTextNode(data) { return new Text(`${data}`); }

  /** @param {unknown} data */
  createComment(data) { return new Comment(`${data}`); }

  /** @param {unknown} name */
  createElement(name) {
    if (!/^[a-zA-Z_:\u0080-\uffff][^\s/>]*$/.test(`${name}`)) {
      throw exception('InvalidCharacterError', `Failed to execute 'createElement' on 'Document': The tag name provided ('${name}') is not a valid name.`);
    }
    return tree.create(types.ELEMENT, `${name}`.toLowerCase(), '');
  }

  /**
   * @param {unknown} namespace
   * @param {unknown} name
   */
  createElementNS(namespace, name) { return tree.create(types.ELEMENT, `${name}`, `${namespace}`.endsWith('xhtml') ? '' : 'svg'); }

  /** @param {string} kind */
  createEvent(kind) {
    if (!/^(Events?|HTMLEvents|CustomEvent)$/i.test(kind)) host.unmodelled(`document.createEvent('${kind}')`);
    return new (require('event')[/^Custom/i.test(kind) ? 'CustomEvent' : 'Event'])('');
  }

  /** @param {any} node */
  importNode(node, deep = false) { return node.cloneNode(deep); }

  /** @param {unknown} name */
  getElementsByName(name) { return liveList(() => tree.selectAll(this, `[name=${escapeName(`${name}`)}]`)); }

  /** @param {unknown[]} parts */
  write(...parts) {
    const [parent, markup] = [this.currentScript?.parentNode, parts.join('')];
    if (!parent || this.readyState !== 'loading') host.unmodelled('document.write outside the parser');
    if (/<script/i.test(markup)) host.unmodelled('document.write of a script');
    const isBodyContent = parent === this.head && !/^\s*(<(link|meta|style|title)\b|$)/i.test(markup);
    if (isBodyContent) page.openBody();
    const target = isBodyContent ? this.body : parent;
    splice(target, parse(target, markup), null);
  }

  /** @param {unknown[]} parts */
  writeln(...parts) { this.write(...parts, '\n'); }

  [Symbol.for('nodejs.util.inspect.custom')]() { return '#document'; }
}

include(Document, ParentNode, SearchByName, SearchById);
include(DocumentFragment, ParentNode, SearchById);
defineHandlers(Document.prototype, [...handlerTypes, 'readystatechange', 'visibilitychange']);
expose({ Document });

/**
 * @param {number} nodeType
 * @param {string} kind
 * @param {string} namespace
 */
function prototypeFor(nodeType, kind, namespace) {
  if (nodeType === types.ELEMENT) return namespace ? Element.prototype : classOf(kind).prototype;
  return { [types.TEXT]: Text, [types.COMMENT]: Comment, [types.DOCUMENT]: Document, [types.DOCTYPE]: DocumentType, [types.FRAGMENT]: DocumentFragment }[nodeType].prototype;
}

/**
 * Makes a handler out of markup that a script wrote. It is compiled when it is first needed.
 * @param {string} code
 */
function compileLater(code) {
  return /** @this {object} */ function (/** @type {unknown} */ event) {
    return new Function('event', `with (document) with (this) {${code}\n}`).call(this, event);
  };
}

/**
 * @param {any} element
 * @param {string} name
 * @param {string | null} code
 * @param {boolean} isParsed
 */
function setHandlerAttribute(element, name, code, isParsed) {
  if (!name.startsWith('on') || !(name in element)) return;
  const type = name.slice('on'.length);
  const handler = code === null ? null : ((isParsed ? page.compileHandler(element, type) : undefined) ?? compileLater(code));
  dom.attributeOwner = isParsed ? element : undefined;
  setHandler(element.localName === 'body' && bodyHandlerTypes.includes(type) ? globalThis : element, type, handler);
  dom.attributeOwner = undefined;
}

/** @param {any} element */
function adoptHandlers(element) {
  for (const name of tree.attributeNames(element)) setHandlerAttribute(element, name, tree.attribute(element, name), true);
}

/**
 * Records a node that the parser has inserted.
 * @param {object} node
 */
function noteParsed(node) {
  recordChildren(tree.parent(node), [node], [], tree.previous(node), null);
}

const document = tree.start({ prototypeFor, adoptHandlers, noteParsed });

watchers.attributeChanged = (element, name, value) => {
  setHandlerAttribute(element, name, value, false);
  if (name === 'src' && value !== null && element.localName === 'img') page.loadImage(element, value);
  if (name === 'src' && element.localName === 'script') startScript(element);
};

/**
 * A script that a program has made runs when it is first in the document and has something to run.
 * @param {any} script
 */
function startScript(script) {
  if (stateOf(script).isStarted || !script.isConnected || (!script.hasAttribute('src') && script.text === '')) return;
  stateOf(script).isStarted = true;
  page.insertScript(script);
}

watchers.inserted = (parent, node) => {
  if (node.nodeType !== types.ELEMENT) return;
  if (page.hasStandIns) stateOf(parent).hasOwnContent = true;
  if (node.localName === 'script') startScript(node);
  else if (tree.first(node)) tree.selectAll(node, 'script').forEach(startScript);
};

dom.parentOf = (target, event) => {
  if (target === document) return event.type === 'load' ? null : globalThis;
  return tree.isNode(target) ? tree.parent(target) : null;
};

/**
 * Finds a short selector whose first match is the target.
 * @param {any} target
 * @returns {string}
 */
dom.selectorOf = (target) => {
  if (target === globalThis || target === document) return 'body';
  if (target.nodeType !== types.ELEMENT || !target.isConnected) return '';
  const names = [...(target.id ? [`#${escapeName(target.id)}`] : []), ...[...target.classList].map((name) => `.${escapeName(name)}`), escapeName(target.localName)];
  const position = () => [...target.parentNode.children].indexOf(target) + 1;
  return names.find((selector) => first(document, selector) === target) ?? `${dom.selectorOf(target.parentNode)} > ${names.at(-1)}:nth-child(${position()})`;
};

module.exports = { document, Document, HTMLDocument: Document, Node, CharacterData, Text, Comment, DocumentType, DocumentFragment, Element, HTMLElement, NodeList, HTMLCollection, Image };

// These are built only when a program names them.
for (const kind of tree.elementKinds) Object.defineProperty(module.exports, `HTML${kind}Element`, { get: () => classOf(kind) });
