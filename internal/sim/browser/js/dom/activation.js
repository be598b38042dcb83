// What elements do in answer to a click, whether a user or a script made it.

const { focus, isDisabled } = require('dom/focus');
const { contains, setAttribute } = require('dom/mutation');
const { stateOf, has, isConnected, isElement, pathOf, windowOf } = require('dom/state');
const { Event, dispatch, sendNow } = require('event-target');
const tree = require('native/tree');
const { PointerEvent } = require('window-events');

/** @import { Control, Element, Send } from 'dom/types' */

const bubbling = { bubbles: true, cancelable: true, composed: true };

/** The elements that do something of their own when they are clicked. */
const reactive = 'a[href], button, input, label, select, textarea, summary';

/**
 * A box is ticked before the click's listeners run, and put back if they cancel it.
 * @param {Control} input
 * @param {() => boolean} sendClick
 * @param {Send} send
 */
function tick(input, sendClick, send) {
  const { groupOf, setChecked } = require('dom/forms');
  const wasChecked = input.checked;
  const earlier = input.type === 'radio' ? groupOf(input).find((other) => other.checked) : null;
  setChecked(input, input.type === 'radio' || !wasChecked);
  if (!sendClick()) {
    setChecked(input, wasChecked);
    if (earlier) setChecked(earlier, true);
  } else if (input.checked !== wasChecked && isConnected(input)) {
    send(input, new Event('input', { bubbles: true, composed: true }));
    send(input, new Event('change', { bubbles: true }));
  }
}

/**
 * @param {Element} link
 * @param {Send} send
 */
function follow(link, send) {
  const address = tree.attribute(link, 'href') ?? '';
  if (/^javascript:\s*(void\W*0\W*|;)?$/.test(address) || tree.matches(link, '[download], [target=_blank]')) return;
  if (windowOf(link) !== globalThis) host.stop('browser.frame-navigation');
  if (!require('navigation').goToFragment(address, { send })) host.stop('browser.link-navigation');
}

/**
 * Dispatches a click, and then does what the nearest element that reacts to clicks does.
 * @param {Element} target
 * @param {import('event').Event} event
 * @param {Send} sendClick
 * @param {Send} send
 */
function activate(target, event, sendClick, send) {
  const element = /** @type {Control | undefined} */ ((event.bubbles ? pathOf(target) : [target]).find((node) => tree.matches(node, reactive)));
  const type = element?.localName === 'input' || element?.localName === 'button' ? element.type : '';
  if (element && (type === 'checkbox' || type === 'radio')) {
    tick(element, () => sendClick(target, event), send);
  } else if (!sendClick(target, event) || !element) {
    return;
  } else if (element.localName === 'label' && element.control && !contains(element.control, target)) {
    focus(element.control, send);
    click(element.control, sendClick, send);
  } else if (element.localName === 'summary') {
    const details = tree.parent(element);
    if (isElement(details) && details.localName === 'details') setAttribute(details, 'open', has(details, 'open') ? null : '');
  } else if (element.localName === 'a') {
    follow(element, send);
  } else if (type === 'submit' && element.form) {
    require('dom/forms').submit(element.form, element, send);
  } else if (type === 'reset' && element.form) {
    require('dom/forms').reset(element.form, send);
  } else if (has(element, 'commandfor') || has(element, 'popovertarget')) {
    require('dom/toggles').invoke(element, send);
  }
}

/**
 * A click with no pointer. An element that is in the middle of one ignores another.
 * @param {Element} element
 * @param {Send} [sendClick]
 * @param {Send} [send]
 */
function click(element, sendClick = dispatch, send = sendNow) {
  const state = stateOf(element);
  if (state.isBeingClicked || isDisabled(element)) return;
  state.isBeingClicked = true;
  activate(element, new PointerEvent('click', { ...bubbling, view: windowOf(element), pointerId: -1 }), sendClick, send);
  state.isBeingClicked = false;
}

/**
 * dispatchEvent of a mouse event named click activates the element, as click() does.
 * @param {Element} element
 * @param {import('event').Event} event
 * @param {Send} sendClick
 */
function dispatchClick(element, event, sendClick) {
  if (!isDisabled(element)) activate(element, event, sendClick, sendNow);
  return !event.defaultPrevented;
}

module.exports = { bubbling, reactive, activate, click, dispatchClick };
