const { inlineStyle } = require('dom/attribute-views');
const { couldBeStyled, hasBox } = require('dom/boxes');
const { watchers } = require('dom/mutation');
const { stateOf, documentOf, isConnected, isElement, pathOf } = require('dom/state');
const { sendNow } = require('event-target');
const tree = require('native/tree');
const { FocusEvent } = require('window-events');

/** @import { Element, Node, Send } from 'dom/types' */

/** @param {Element} element */
function isDisabled(element) {
  return Boolean(tree.matches(element, 'button, input, select, textarea') && tree.matches(element, '[disabled], fieldset[disabled] *'));
}

/** @param {Element} element */
function isFocusable(element) {
  return Boolean(tree.matches(element, 'a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex], [contenteditable]')) && !isDisabled(element);
}

/**
 * Says whether an element can take the focus now. Style sheets are not applied.
 * @param {Element} element
 */
function takesFocus(element) {
  if (!isConnected(element) || !isFocusable(element)) return false;
  if (couldBeStyled(documentOf(element), /display:\s*none|visibility:/)) host.assume('browser.focus-and-styles');
  const visibility = pathOf(element).filter(isElement).map((each) => inlineStyle(each).get('visibility')).find(Boolean);
  return hasBox(element) && !/hidden|collapse/.test(visibility ?? '') && !tree.closest(element, '[inert]');
}

/** @param {Node} node */
function focusedBeside(node) {
  const { focused } = stateOf(documentOf(node));
  return focused && isConnected(focused) ? focused : null;
}

/**
 * @param {Node} document
 * @param {Element | null} element
 * @param {Send} send
 */
function moveFocus(document, element, send) {
  const [state, previous] = [stateOf(document), focusedBeside(document)];
  if (previous === element) return;
  state.focused = null;
  if (previous) {
    send(previous, new FocusEvent('blur', { relatedTarget: element, composed: true }));
    send(previous, new FocusEvent('focusout', { relatedTarget: element, composed: true, bubbles: true }));
  }
  // A listener may have moved the focus again.
  if (!element || state.focused) return;
  state.focused = element;
  send(element, new FocusEvent('focus', { relatedTarget: previous, composed: true }));
  if (state.focused === element) send(element, new FocusEvent('focusin', { relatedTarget: previous, composed: true, bubbles: true }));
  if (state.focused === element && tree.matches(element, 'input, textarea, [contenteditable]')) require('dom/text-selection').noteFocus(element);
}

/**
 * @param {Element} element
 * @param {Send} [send]
 */
function focus(element, send = sendNow) {
  if (takesFocus(element)) moveFocus(documentOf(element), element, send);
}

/** @param {Element} element */
function blur(element) {
  if (focusedBeside(element) === element) moveFocus(documentOf(element), null, sendNow);
}

watchers.push({
  // Chromium takes the focus away while the element is still in its place.
  removing(node) {
    const [parent, focused] = [tree.parent(node), focusedBeside(node)];
    if (!focused || !pathOf(focused).includes(node)) return;
    blur(focused);
    if (tree.parent(node) !== parent) host.stop('browser.moved-during-removal');
  },
});

module.exports = { isDisabled, isFocusable, takesFocus, focusedBeside, moveFocus, focus, blur };
