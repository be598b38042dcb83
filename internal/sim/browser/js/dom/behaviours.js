// What some elements start to do when they are made, inserted or given an attribute.

const { watchers } = require('dom/mutation');
const { stateOf, documentOf, elementsIn, has, isConnected, isElement, windowOf } = require('dom/state');
const { getHandler, setHandler, defineHandlers } = require('event-target');
const loading = require('native/loading');
const page = require('native/page');
const tree = require('native/tree');
const { dom } = require('window');

/** @import { Element, Node } from 'dom/types' */

/** @param {Node} node */
const isLive = (node) => isConnected(node) && !stateOf(documentOf(node)).isInert;

/**
 * A script that a program has made is async until it is told otherwise.
 * @param {Element} script
 */
const isAsync = (script) => has(script, 'async') || (stateOf(script).isForcedAsync ?? !loading.hasStarted(script));

/**
 * It runs when it is first in the document and has something to run.
 * @param {Element} script
 */
function startScript(script) {
  if (!isLive(script) || loading.hasStarted(script)) return;
  stateOf(script).isForcedAsync ??= true;
  loading.insertScript(script, !isAsync(script));
}

/** @param {Element} image */
function loadImage(image) {
  const address = tree.attribute(image, 'src');
  stateOf(image).isImagePending = Boolean(address);
  if (address !== null) loading.loadImage(image, address);
}

/** @param {Element} link */
function loadSheet(link) {
  const address = tree.attribute(link, 'href');
  if (!address || !isLive(link) || !tree.matches(link, '[rel~=stylesheet]')) return;
  stateOf(link).isSheetRequested = true;
  loading.loadSheet(link, address);
}

/**
 * Gives a class the on… properties of some real ones, each when it is first reached for.
 * @param {{prototype: object}} constructor
 * @param {string[]} scopes
 * @param {(holder: object, type: string) => void} [define]
 */
function inheritHandlers({ prototype }, scopes, define = (holder, type) => defineHandlers(holder, [type])) {
  const holder = Object.create(Object.getPrototypeOf(prototype));
  Object.setPrototypeOf(prototype, holder);
  for (const scope of scopes) page.onMissingHandler(prototype, scope, (type) => define(holder, type));
}

/**
 * The handlers that <body> keeps for the window.
 * @type {Set<string>}
 */
const bodyTypes = new Set();

/**
 * @param {object} holder
 * @param {string} type
 */
function forwardToWindow(holder, type) {
  bodyTypes.add(type);
  Object.defineProperty(holder, `on${type}`, {
    get() { return getHandler(windowOf(this), type); },
    set(value) { setHandler(windowOf(this), type, value); },
  });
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
 * @param {Element} element
 * @param {string} name
 * @param {string | null} code
 * @param {boolean} isParsed
 */
function setHandlerAttribute(element, name, code, isParsed) {
  if (!name.startsWith('on') || !(name in element || /^onfocus(in|out)$/.test(name))) return;
  const type = name.slice('on'.length);
  const handler = code === null ? null : ((isParsed ? loading.compileHandler(element, type) : undefined) ?? compileLater(code));
  dom.attributeOwner = isParsed ? element : undefined;
  setHandler(element.localName === 'body' && bodyTypes.has(type) ? windowOf(element) : element, type, handler);
  dom.attributeOwner = undefined;
}

/** @param {Element} element */
function adoptHandlers(element) {
  for (const name of tree.attributeNames(element)) setHandlerAttribute(element, name, tree.attribute(element, name), true);
}

/** @param {Node} node */
function noteMade(node) {
  for (const element of elementsIn(node, 'img[src], details[open], [onclick], [onchange], [oninput], [onsubmit]')) {
    // Merely meeting an element has turned its on… attributes into handlers.
    if (element.localName === 'img') loadImage(element);
    if (element.localName === 'details' && has(element, 'open')) require('dom/toggles').noteDetailsToggled(element);
  }
}

watchers.push({
  made: noteMade,

  inserted(node, parent) {
    if (isElement(parent) && parent.localName === 'script') startScript(parent);
    if (!isElement(node) || !isLive(node)) return;
    if (page.hasStandIns) stateOf(parent).hasOwnContent = true;
    for (const element of elementsIn(node, 'script, link, iframe')) {
      if (element.localName === 'script') startScript(element);
      else if (element.localName === 'link') loadSheet(element);
      else require('dom/frames').connect(element);
    }
  },

  attributeChanged(element, name, value, oldValue) {
    setHandlerAttribute(element, name, value, false);
    if (name === 'src' && element.localName === 'img') loadImage(element);
    if (name === 'src' && element.localName === 'script') startScript(element);
    if ((name === 'href' || name === 'rel') && element.localName === 'link') loadSheet(element);
    if (name === 'open' && element.localName === 'details' && (value === null || oldValue === null)) require('dom/toggles').noteDetailsToggled(element);
  },
});

module.exports = { isAsync, inheritHandlers, forwardToWindow, adoptHandlers };
