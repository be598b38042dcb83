// The window as an event target, and the events that the loop has it fire.

const { Event, MessageEvent, EventTarget, hooks, dispatch, fire, defineHandlers, listenersOf } = require('event-target');
const page = require('native/page');

const inputEvents = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave
  pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave keydown keyup keypress beforeinput input change
  submit reset invalid focus blur select wheel scroll resize copy cut paste dragstart dragover dragend drop`.split(/\s+/);

/** The events that wait for a person. */
const userEvents = new Set([...inputEvents, 'focusin', 'focusout', 'touchstart', 'touchmove', 'touchend', 'visibilitychange', 'beforeunload', 'online', 'offline']);

/** The events that the browser fires of its own accord, from styles, layout, media or history. */
const unmodelledEvents = /^(transition(run|start|end|cancel)|animation(start|iteration|end)|toggle|hashchange|canplay(through)?|loaded(meta)?data|timeupdate)$/;

/** The on… properties that elements, the document and the window have in common. */
const handlerTypes = [...inputEvents, 'load', 'error', 'abort', 'toggle', 'transitionend', 'animationstart', 'animationend', 'canplay'];

const windowHandlerTypes = ['message', 'unhandledrejection', 'rejectionhandled', 'pageshow', 'pagehide', 'beforeunload', 'unload', 'hashchange', 'popstate', 'storage'];

/** @typedef {{id: number, target: any, type: string, selector: () => string}} IdleListener */

/**
 * The listeners for a user's events that no such event has reached, by target.
 * @type {Map<object, IdleListener[]>}
 */
const idle = new Map();

/** The places where the DOM takes part, once it is loaded. */
const dom = {
  /** @type {(target: any, event: any) => object | null} */
  parentOf: () => null,
  /** @type {(target: object) => string} */
  selectorOf: () => 'body',
  /**
   * The element whose on… attribute is being turned into a handler.
   * @type {object | undefined}
   */
  attributeOwner: undefined,
};

hooks.listenerAdded = (target, type, callback) => {
  if (target !== globalThis && !('nodeType' in target)) return;
  if (unmodelledEvents.test(type)) host.unmodelled(`the ${type} event`);
  if (type === 'load' && /^(link|iframe|style|object|embed)$/.test(target.localName)) host.unmodelled(`the load event of <${target.localName}>`);
  if (/^(focus|blur|focusin|focusout)$/.test(type)) page.ignoreAutofocus();
  const id = page.noteListener(type, callback, dom.attributeOwner);
  if (userEvents.has(type)) idle.set(target, [...(idle.get(target) ?? []), { id, target, type, selector: () => dom.selectorOf(target) }]);
};

hooks.captures = (target) => 'nodeType' in target;

hooks.parentOf = (target, event) => {
  const waiting = idle.get(target);
  if (waiting) idle.set(target, waiting.filter(({ type }) => type !== event.type));
  return dom.parentOf(target, event);
};

function idleListeners() {
  return [...idle.values()].flat().filter(({ target, type }) => listenersOf(target, type).length > 0).sort((one, other) => one.id - other.id);
}

/** @param {string} type */
function fireLoadingEvent(type) {
  const { document } = require('dom/document');
  if (type === 'load' || type === 'pageshow') fire(globalThis, new Event(type), document);
  else fire(document, new Event(type, { bubbles: type === 'DOMContentLoaded' }));
}

/**
 * @param {object} target
 * @param {string} type
 */
function fireSimpleEvent(target, type) {
  fire(target, new Event(type));
}

/**
 * @param {object} image
 * @param {string} type
 * @param {boolean} isInvented
 */
function fireAtImage(image, type, isInvented) {
  if (isInvented && listenersOf(image, 'load').length + listenersOf(image, 'error').length > 0) host.assume('An image from another site loads, after an unknown delay.');
  fireSimpleEvent(image, type);
}

let isReporting = false;

/**
 * An error in a listener of the error event fires no other.
 * @param {unknown} error
 * @param {string} description
 * @param {number} lineno
 * @param {number} colno
 */
function reportException(error, description, lineno, colno) {
  if (isReporting || listenersOf(globalThis, 'error').length === 0) return;
  const { ErrorEvent } = require('window-events');
  const message = `Uncaught ${error instanceof Error ? description : Object(error) === error ? '[object Object]' : String(error)}`;
  isReporting = true;
  dispatch(globalThis, new ErrorEvent('error', { cancelable: true, error, message, lineno, colno, filename: page.url }), { isTrusted: true });
  isReporting = false;
}

/**
 * @param {string} type
 * @param {unknown} promise
 * @param {unknown} reason
 */
function fireRejectionEvent(type, promise, reason) {
  const { PromiseRejectionEvent } = require('window-events');
  fire(globalThis, new PromiseRejectionEvent(type, { cancelable: type === 'unhandledrejection', promise, reason }));
}

/**
 * @param {unknown} message
 * @param {string | {targetOrigin?: string, transfer?: any[]}} [target]
 * @param {any[]} [transferred]
 */
function postMessage(message, target, transferred) {
  const { targetOrigin = '/', transfer = transferred ?? [] } = typeof target === 'string' ? { targetOrigin: target } : (target ?? {});
  const { origin } = require('native/global');
  const ports = transfer.filter((each) => typeof each.postMessage === 'function');
  const data = require('structured-clone').clone(message, transfer, ['Window', 'postMessage']);
  if (!['*', '/', origin, `${origin}/`].includes(targetOrigin)) {
    host.assume(`The page is served from ${origin}, so a message for another origin is dropped.`);
    return;
  }
  require('native/tasks').message('postMessage', () => fire(globalThis, new MessageEvent('message', { data, origin, source: globalThis, ports })));
}

// A script may have declared a variable of one of these names.
defineHandlers(globalThis, [...handlerTypes, ...windowHandlerTypes].filter((type) => !Object.hasOwn(globalThis, `on${type}`)));

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

class Window extends EventTarget {}

// It goes behind the objects that look globals up.
let lastLink = globalThis;
while (Object.getPrototypeOf(lastLink) !== Object.prototype) lastLink = Object.getPrototypeOf(lastLink);
Object.setPrototypeOf(lastLink, Window.prototype);

module.exports = {
  Window, EventTarget, addEventListener, removeEventListener, dispatchEvent, postMessage,
  reportError: (/** @type {unknown} */ error) => host.reportError(error),
  get event() { return hooks.currentEvent; },
  dom, handlerTypes, windowHandlerTypes, idleListeners, reportException, fireRejectionEvent, fireLoadingEvent, fireSimpleEvent, fireAtImage,
};
