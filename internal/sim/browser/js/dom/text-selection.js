// The caret and selection of a text field.

const { stateOf, isConnected } = require('dom/state');
const { wouldFire } = require('dom/unfired');
const { Event, fire } = require('event-target');
const { atStage, stages } = require('native/frames');
const tasks = require('native/tasks');
const tree = require('native/tree');

/** @import { Control, Element } from 'dom/types' */

/** @param {Element} element */
const isTextField = (element) => element.localName === 'textarea' || (element.localName === 'input' && /^(text|search|url|tel|password)?$/i.test(tree.attribute(element, 'type') ?? ''));

/** @param {Element} field */
const selectionOf = (field) => (isTextField(field) ? (stateOf(field).selection ?? [0, 0]) : [null, null]);

/** @param {import('dom/types').Node} field */
function queueSelectionChange(field) {
  const state = stateOf(field);
  if (state.isSelectionChangeDue || !isConnected(field)) return;
  state.isSelectionChangeDue = true;
  tasks.event('selectionchange', () => {
    state.isSelectionChangeDue = false;
    fire(field, new Event('selectionchange', { bubbles: field !== tree.top() }));
  });
}

/**
 * Says whether the selection has changed.
 * @param {Control} field
 * @param {number} from
 * @param {number} to
 */
function moveSelection(field, from, to) {
  const end = Math.min(to, field.value.length);
  const [start, before] = [Math.min(from, end), selectionOf(field)];
  if (!isTextField(field) || (before[0] === start && before[1] === end)) return false;
  stateOf(field).selection = [start, end];
  queueSelectionChange(field);
  return true;
}

/** @type {Set<Element>} */
const awaitingSelect = new Set();

/**
 * @param {Control} field
 * @param {unknown} start
 * @param {unknown} end
 */
function setSelection(field, start, end) {
  if (!isTextField(field)) wouldFire(field, ['select', 'selectionchange']);
  if (!moveSelection(field, Number(start) >>> 0, Number(end) >>> 0) || awaitingSelect.has(field)) return;
  awaitingSelect.add(field);
  atStage(stages.event, 'select', () => {
    awaitingSelect.delete(field);
    fire(field, new Event('select', { bubbles: true }));
  });
}

/** @param {Element} element */
function noteFocus(element) {
  stateOf(tree.top()).selectedPoints = null;
  if (isTextField(element)) queueSelectionChange(element);
  else if (!tree.matches(element, '[type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=range]')) wouldFire(element, ['selectionchange']);
}

module.exports = { selectionOf, moveSelection, setSelection, noteFocus, queueSelectionChange };
