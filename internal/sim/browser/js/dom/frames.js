// The content of <iframe> elements.

const { newFrameWindow } = require('dom/frame-window');
const { watchers } = require('dom/mutation');
const { stateOf, elementsIn, has, isConnected, windowOf } = require('dom/state');
const { wouldFire } = require('dom/unfired');
const { Event, fire, listenersOf, sendNow } = require('event-target');
const subframes = require('native/subframes');
const tree = require('native/tree');

/** @import { Document, Element } from 'dom/types' */

/**
 * @typedef {ReturnType<typeof newFrameWindow> & {document: Document, navigations: number, isInitial: boolean, isForeign?: boolean}} Frame
 *   The first document is an empty one, and its window is kept for the next.
 */

/** @param {Element} element */
function connect(element) {
  const state = stateOf(element);
  if (state.frame || !isConnected(element)) return;
  if (has(element, 'sandbox') && !/allow-same-origin/.test(`${tree.attribute(element, 'sandbox')}`)) host.stop('browser.opaque-frame');
  const parts = newFrameWindow(element, () => frame.document);
  /** @type {Frame} */
  const frame = (state.frame = { ...parts, document: subframes.blank(parts.scope, ''), navigations: 0, isInitial: true });
  stateOf(frame.document).window = frame.window;
  // Each window of an origin hears of the others' changes to the storage.
  require('storage').noteSecondWindow(() => [globalThis, frame.window].forEach((window) => wouldFire(window, ['storage'])));
  if (has(element, 'srcdoc') || !/^\s*(about:blank)?\s*$/.test(tree.attribute(element, 'src') ?? '')) navigate(element, frame);
  else sendNow(element, new Event('load'));
}

/** @param {Frame} frame */
function unload(frame) {
  wouldFire(frame.window, ['beforeunload', 'pagehide', 'unload']);
  wouldFire(frame.document, ['visibilitychange']);
  for (const inner of elementsIn(frame.document, 'iframe')) disconnect(inner);
  subframes.close(frame.document);
  frame.reset();
}

/**
 * @param {Element} element
 * @param {Frame} frame
 */
function navigate(element, frame) {
  const number = ++frame.navigations;
  subframes.load(element, {
    isWanted: () => frame.navigations === number,
    commit(document) {
      if (!frame.isInitial) unload(frame);
      Object.assign(frame, { document, isInitial: false, isForeign: false });
      stateOf(document).window = frame.window;
      return frame.scope;
    },
    loaded(isForeign) {
      if (frame.navigations !== number) return;
      frame.isForeign = isForeign;
      if (isForeign && listenersOf(element, 'load').length + listenersOf(windowOf(element), 'message').length > 0) host.assume('browser.foreign-frame');
      fire(element, new Event('load'));
    },
  });
}

/** @param {Element} element */
function disconnect(element) {
  const state = stateOf(element);
  if (!state.frame) return;
  state.frame.navigations++;
  unload(state.frame);
  state.frame = undefined;
}

/** @param {Element} element */
function contentOf(element) {
  const { frame } = stateOf(element);
  return frame?.isForeign ? host.stop('browser.opaque-frame') : frame;
}

watchers.push({
  removed: (node) => elementsIn(node, 'iframe').forEach(disconnect),
  attributeChanged(element, name) {
    const { frame } = stateOf(element);
    if (frame && (name === 'srcdoc' || (name === 'src' && !has(element, 'srcdoc')))) navigate(element, frame);
  },
});

module.exports = { connect, contentOf };
