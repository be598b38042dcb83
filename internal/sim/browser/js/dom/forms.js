// What a form does with its controls.

const { isDisabled } = require('dom/focus');
const { stateOf, has, isConnected } = require('dom/state');
const { Event, sendNow } = require('event-target');
const tree = require('native/tree');
const { SubmitEvent, defineEvent } = require('window-events');

/** @import { Control, Element, Node, Send } from 'dom/types' */

const bubbling = { bubbles: true, cancelable: true };

/**
 * @param {Node} root
 * @returns {Control[]}
 */
const controlsIn = (root, selector = 'input, select, textarea') => tree.selectAll(root, selector);

/** @param {Control} control */
const isCheckable = (control) => control.type === 'checkbox' || control.type === 'radio';

/**
 * Lists the radio buttons of which only one may be checked.
 * @param {Control} radio
 */
function groupOf(radio) {
  return radio.name ? controlsIn(tree.root(radio), 'input').filter((other) => other.type === 'radio' && other.name === radio.name && other.form === radio.form) : [radio];
}

/**
 * The browser's own changes pass by the checked property, which React redefines to tell them from a script's.
 * @param {Control} input
 * @param {boolean} isChecked
 */
function setChecked(input, isChecked) {
  if (isChecked && input.type === 'radio') for (const other of groupOf(input)) stateOf(other).checked = false;
  stateOf(input).checked = isChecked;
}

/**
 * Fires invalid at each control that is, and says whether there was none.
 * @param {Control[]} all
 * @param {Send} send
 */
function validate(all, send) {
  const controls = all.filter((control) => !isDisabled(control));
  if (controls.some((control) => (isCheckable(control) ? control.required : control.value && tree.matches(control, '[pattern], [min], [max], [type=email], [type=url]')))) {
    host.stop('browser.validation');
  }
  const missing = controls.filter((control) => control.required && control.value === '');
  for (const control of missing) send(control, new Event('invalid', { cancelable: true }));
  return missing.length === 0;
}

/**
 * @param {Element} form
 * @param {Control | undefined} submitter
 * @param {Send} send
 */
function submit(form, submitter, send) {
  if (!isConnected(form) || (!has(form, 'novalidate') && !validate(controlsIn(form), send))) return;
  if (!send(form, new SubmitEvent('submit', { ...bubbling, submitter }))) return;
  const dialog = tree.attribute(form, 'method')?.toLowerCase() === 'dialog' ? tree.closest(form, 'dialog') : host.stop('browser.form-navigation');
  if (dialog) require('dom/toggles').closeDialog(dialog, (submitter && tree.attribute(submitter, 'value')) ?? undefined, send);
}

/**
 * @param {Element} form
 * @param {Send} send
 */
function reset(form, send) {
  if (!send(form, new Event('reset', bubbling))) return;
  for (const control of controlsIn(form)) Object.assign(stateOf(control), { value: undefined, checked: undefined, chosen: undefined });
}

const FormDataEvent = defineEvent('FormDataEvent', Event, { formData: /** @type {unknown} */ (null) });

/**
 * Fills the FormData that is being made from a form.
 * @param {{append(name: string, value: string): void}} formData
 * @param {Element} form
 * @param {unknown} submitter
 */
function collect(formData, form, submitter) {
  for (const control of controlsIn(form, 'input, select, textarea, button')) {
    if (!control.name || isDisabled(control) || (isCheckable(control) && !control.checked)) continue;
    if (control.type === 'file') host.stop('browser.file-input');
    if (control === submitter || !/^(submit|reset|button|image)$/.test(control.type)) formData.append(control.name, control.value);
  }
  sendNow(form, new FormDataEvent('formdata', { bubbles: true, formData }));
}

module.exports = { FormDataEvent, controlsIn, groupOf, setChecked, validate, submit, reset, collect };
