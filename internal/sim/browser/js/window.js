// The window as an event target, and the events that the loop has it fire.

const { userEvents, contentEvents } = require('event-names');
const { MessageEvent, EventTarget, hooks, sendNow, fire, defineHandlers, listenersOf } = require('event-target');
const page = require('native/page');

/** @import { Document } from 'dom/types' */

/**
 * @typedef {object} Heard A listener on a window or a node.
 * @property {number} id
 * @property {object} target
 * @property {string} type
 * @property {boolean} capture
 * @property {boolean} isInPackage
 */

/** All such listeners so far, and who is told of the next. */
const hearing = { listeners: /** @type {Heard[]} */ ([]), added: /** @type {((listener: Heard) => void) | undefined} */ (undefined) };

/**
 * The listeners for a user's events that no such event has reached, by target.
 * @type {Map<object, Heard[]>}
 */
const idle = new Map();

/** The places where the DOM takes part, once it is loaded. */
const dom = {
  /** @type {(target: object, event: import('event').Event) => object | null} */
  parentOf: () => null,
  /** @type {(target: object) => string} */
  selectorOf: () => 'body',
  /**
   * The element whose on… attribute is being turned into a handler.
   * @type {object | undefined}
   */
  attributeOwner: undefined,
};

class Window extends EventTarget {}

hooks.captures = (target) => 'nodeType' in target;

hooks.listenerAdded = (target, type, callback, capture) => {
  const isWindow = target instanceof Window;
  if (isWindow ? !page.hasDocument : !hooks.captures(target)) return;
  const listener = { id: page.noteListener(type, callback, dom.attributeOwner), target, type, capture, isInPackage: page.isPackageCalling() };
  if (userEvents.has(type)) {
    host.outside();
    idle.set(target, [...(idle.get(target) ?? []), listener]);
  }
  if (/^(focus|blur|focusin|focusout)$/.test(type) && !listener.isInPackage) page.ignoreAutofocus();
  if (/^(DOMContentLoaded|readystatechange|pageshow|load)$/.test(type) || (type === 'error' && (capture || !isWindow))) page.watchLoading();
  hearing.listeners.push(listener);
  hearing.added?.(listener);
  // The window has events of its own under these names.
  const isOwn = isWindow && (type === 'load' || (!capture && (type === 'error' || type === 'resize')));
  if (!hearing.added && !isOwn && Object.values(contentEvents).some((types) => types.has(type))) page.watchContent();
};

hooks.parentOf = (target, event) => {
  const waiting = idle.get(target);
  if (waiting) idle.set(target, waiting.filter(({ type }) => type !== event.type));
  return dom.parentOf(target, event);
};

function idleListeners() {
  const waiting = [...idle.values()].flat().filter(({ target, type }) => listenersOf(target, type).length > 0);
  return waiting.sort((one, other) => one.id - other.id).map(({ id, target }) => ({ id, selector: () => dom.selectorOf(target) }));
}

/**
 * Gives the window of the code that the loop has found in some frames, or in none.
 * @param {Document[]} documents
 */
function windowAmong(documents) {
  return documents.length > 1 ? host.stop('browser.twin-frames') : (documents[0]?.defaultView ?? globalThis);
}

let isReporting = false;

/**
 * Says whether the error is still unhandled. One in a listener of the error event fires no other.
 * @param {unknown} error
 * @param {string} description
 * @param {number} lineno
 * @param {number} colno
 * @param {Document[]} documents
 */
function reportException(error, description, lineno, colno, documents) {
  const window = windowAmong(documents);
  if (isReporting || listenersOf(window, 'error').length === 0) return true;
  const { ErrorEvent } = require('window-events');
  const message = `Uncaught ${error instanceof Error || error === null ? description : Object(error) === error ? '[object Object]' : String(error)}`;
  isReporting = true;
  const isUnhandled = sendNow(window, new ErrorEvent('error', { cancelable: true, error, message, lineno, colno, filename: page.url }));
  isReporting = false;
  return isUnhandled;
}

/**
 * @param {string} type
 * @param {unknown} promise
 * @param {unknown} reason
 * @param {Document[]} documents
 */
function fireRejectionEvent(type, promise, reason, documents) {
  const { PromiseRejectionEvent } = require('window-events');
  return fire(windowAmong(documents), new PromiseRejectionEvent(type, { cancelable: type === 'unhandledrejection', promise, reason }));
}

/**
 * @this {object | undefined}
 * @param {unknown} message
 * @param {string | {targetOrigin?: string, transfer?: object[]}} [target]
 * @param {object[]} [transferred]
 */
function postMessage(message, target, transferred) {
  const { targetOrigin = '/', transfer = transferred ?? [] } = typeof target === 'string' ? { targetOrigin: target } : (target ?? {});
  const { origin } = require('native/global');
  const [receiver, senders] = [this instanceof Window ? this : globalThis, page.callingDocuments()];
  const data = require('structured-clone').clone(message, transfer, ['Window', 'postMessage']);
  if (!['*', '/', origin].includes(targetOrigin) && !targetOrigin.startsWith(`${origin}/`)) {
    host.assume('browser.other-origin', { origin });
    return;
  }
  const event = new MessageEvent('message', { data, origin, source: senders[0]?.defaultView ?? globalThis, ports: transfer.filter((each) => 'postMessage' in each) });
  if (senders.length > 1) Object.defineProperty(event, 'source', { get: () => windowAmong(senders) });
  require('native/tasks').message('postMessage', () => fire(receiver, event));
}

/**
 * Gives windows an on… property, when the program first reaches for it.
 * @param {string} type
 */
function inheritHandler(type) {
  if (Object.hasOwn(Window.prototype, `on${type}`)) return;
  defineHandlers(Window.prototype, [type], globalThis);
  // Strict code can assign only to a property that the global object has itself.
  ownHandler(type);
}

/**
 * The same for a script's `var onload`, which leaves the window's own property in place.
 * @param {string} type
 */
function ownHandler(type) {
  defineHandlers(globalThis, [type]);
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

// It goes behind the objects that look globals up.
let lastLink = globalThis;
while (Object.getPrototypeOf(lastLink) !== Object.prototype) lastLink = Object.getPrototypeOf(lastLink);
Object.setPrototypeOf(lastLink, Window.prototype);

module.exports = {
  Window, EventTarget, addEventListener, removeEventListener, dispatchEvent, postMessage,
  reportError: (/** @type {unknown} */ error) => host.reportError(error),
  get event() { return hooks.currentEvent; },
  dom, hearing, inheritHandler, ownHandler, idleListeners, reportException, fireRejectionEvent,
};
