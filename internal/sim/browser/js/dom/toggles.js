// What opens and closes: <details>, popovers and <dialog>, and the buttons that command them.

const { focus, focusedBeside, moveFocus, takesFocus } = require('dom/focus');
const { contains, setAttribute, watchers } = require('dom/mutation');
const { findById } = require('dom/selectors');
const { stateOf, documentOf, has, isConnected } = require('dom/state');
const { Event, fire, sendNow } = require('event-target');
const { exception } = require('interface');
const { atStage, stages } = require('native/frames');
const tasks = require('native/tasks');
const tree = require('native/tree');
const { defineEvent } = require('window-events');

/** @import { Element, Send } from 'dom/types' */

const nobody = /** @type {unknown} */ (null);
const ToggleEvent = defineEvent('ToggleEvent', Event, { oldState: '', newState: '', source: nobody });
const CommandEvent = defineEvent('CommandEvent', Event, { command: '', source: nobody });

/** @param {boolean} opens */
const statesOf = (opens) => (opens ? { oldState: 'closed', newState: 'open' } : { oldState: 'open', newState: 'closed' });

/**
 * Changes that come before the event has fired share it, and move it to the back of the queue.
 * @param {Element} element
 * @param {boolean} opens
 */
function queueToggle(element, opens) {
  const state = stateOf(element);
  const { newState, oldState } = { ...statesOf(opens), ...state.dueToggle };
  state.dueToggle?.cancel();
  const cancel = tasks.event('toggle', () => {
    state.dueToggle = undefined;
    fire(element, new ToggleEvent('toggle', { oldState, newState }));
  });
  state.dueToggle = { oldState, cancel };
}

/**
 * Only opening can be cancelled.
 * @param {Element} element
 * @param {boolean} opens
 * @param {Send} send
 */
const announce = (element, opens, send) => send(element, new ToggleEvent('beforetoggle', { ...statesOf(opens), cancelable: opens }));

/** @param {Element} details */
function noteDetailsToggled(details) {
  const [opens, name] = [has(details, 'open'), tree.attribute(details, 'name')];
  queueToggle(details, opens);
  for (const other of opens && name ? tree.selectAll(tree.root(details), 'details[open]') : []) {
    if (other !== details && tree.attribute(other, 'name') === name) setAttribute(other, 'open', null);
  }
}

/**
 * The open popovers that close when another opens, the outermost first.
 * @type {Element[]}
 */
let automatic = [];

/**
 * @param {Element | null} kept Those around this element stay.
 * @param {Send} send
 */
function dismissPopovers(kept, send) {
  const innermostKept = automatic.findLastIndex((popover) => contains(popover, kept));
  for (const popover of automatic.slice(innermostKept + 1).reverse()) setPopover(popover, false, send);
}

/**
 * @param {Element} popover
 * @param {boolean} opens
 * @param {Send} send
 * @param {Element} [invoker]
 */
function setPopover(popover, opens, send, invoker) {
  const state = stateOf(popover);
  if (Boolean(state.isPopoverOpen) === opens) return;
  const kind = tree.attribute(popover, 'popover')?.toLowerCase();
  if (kind === 'hint') host.unmodelled('popover="hint"');
  if (!opens && automatic.includes(popover)) dismissPopovers(popover, send);
  if (!announce(popover, opens, send)) return;
  automatic = automatic.filter((other) => other !== popover);
  if (opens && (kind === '' || kind === 'auto')) {
    dismissPopovers(invoker && automatic.some((other) => contains(other, invoker)) ? invoker : popover, send);
    automatic.push(popover);
  }
  state.isPopoverOpen = opens;
  const wanted = opens && tree.selectFirst(popover, '[autofocus]');
  if (wanted) focus(wanted, send);
  queueToggle(popover, opens);
}

/**
 * @param {Element} element
 * @param {string} method
 * @param {boolean} [opens]
 */
function callPopover(element, method, opens = !stateOf(element).isPopoverOpen) {
  const failure = `Failed to execute '${method}' on 'HTMLElement':`;
  if (!has(element, 'popover')) throw exception('NotSupportedError', `${failure} Not supported on elements that are not popovers.`);
  if (opens && !isConnected(element)) throw exception('InvalidStateError', `${failure} Invalid on disconnected popover elements.`);
  setPopover(element, opens, sendNow);
  return Boolean(stateOf(element).isPopoverOpen);
}

/**
 * A real click closes the popovers that it is outside, but not the one that its button is for.
 * @param {Element} target
 */
function dismissByClick(target) {
  const button = tree.closest(target, '[popovertarget], [commandfor]');
  const popover = button && findById(button, tree.attribute(button, 'popovertarget') ?? tree.attribute(button, 'commandfor'));
  dismissPopovers(popover && automatic.includes(popover) ? popover : target, fire);
}

/**
 * @param {Element} dialog
 * @param {Send} send
 */
function showDialog(dialog, send) {
  if (has(dialog, 'open') || !announce(dialog, true, send)) return;
  queueToggle(dialog, true);
  setAttribute(dialog, 'open', '');
  stateOf(dialog).focusedBefore = focusedBeside(dialog);
  dismissPopovers(dialog, send);
  const first = [...tree.selectAll(dialog, '[autofocus]'), ...tree.selectAll(dialog, '*')].find(takesFocus);
  if (isConnected(dialog)) moveFocus(documentOf(dialog), first ?? dialog, send);
}

/**
 * @param {Element} dialog
 * @param {unknown} result
 * @param {Send} send
 */
function closeDialog(dialog, result, send) {
  if (!has(dialog, 'open')) return;
  const state = stateOf(dialog);
  announce(dialog, false, send);
  queueToggle(dialog, false);
  setAttribute(dialog, 'open', null);
  if (result !== undefined) state.returnValue = `${result}`;
  if (state.focusedBefore) focus(state.focusedBefore, send);
  atStage(stages.event, 'close', () => fire(dialog, new Event('close')));
  // What is no longer drawn loses the focus at the end of the frame.
  atStage(stages.paint, 'blur', () => {
    if (!has(dialog, 'open') && contains(dialog, focusedBeside(dialog))) moveFocus(documentOf(dialog), null, fire);
  });
}

/**
 * @param {Element} dialog
 * @param {unknown} result
 * @param {Send} send
 */
function requestClose(dialog, result, send) {
  if (has(dialog, 'open') && send(dialog, new Event('cancel', { cancelable: true }))) closeDialog(dialog, result, send);
}

/**
 * Does what the commandfor or popovertarget of a button that has been clicked asks for.
 * @param {Element} button
 * @param {Send} send
 */
function invoke(button, send) {
  const isCommand = has(button, 'commandfor');
  const target = findById(button, tree.attribute(button, isCommand ? 'commandfor' : 'popovertarget'));
  if (!target) return;
  const command = isCommand ? (tree.attribute(button, 'command') ?? '') : `${tree.attribute(button, 'popovertargetaction') ?? 'toggle'}-popover`;
  const isForPopover = /^(toggle|show|hide)-popover$/i.test(command);
  if (!isForPopover && !command.startsWith('--') && !(target.localName === 'dialog' && /^(show-modal|(request-)?close)$/i.test(command))) return;
  if (isCommand && !send(target, new CommandEvent('command', { command, source: button, cancelable: true }))) return;
  const [action] = command.toLowerCase().split('-');
  const result = tree.attribute(button, 'value') ?? undefined;
  if (isForPopover) {
    if (has(target, 'popover')) setPopover(target, action === 'toggle' ? !stateOf(target).isPopoverOpen : action === 'show', send, button);
  } else if (action === 'show') {
    showDialog(target, send);
  } else if (action !== '') {
    (action === 'close' ? closeDialog : requestClose)(target, result, send);
  }
}

watchers.push({
  // A popover that is removed closes in silence.
  removed(node) {
    for (const popover of [node, ...tree.selectAll(node, '[popover]')]) stateOf(popover).isPopoverOpen &&= false;
    automatic = automatic.filter((popover) => stateOf(popover).isPopoverOpen);
  },
});

module.exports = { ToggleEvent, CommandEvent, noteDetailsToggled, callPopover, dismissByClick, showDialog, closeDialog, requestClose, invoke };
