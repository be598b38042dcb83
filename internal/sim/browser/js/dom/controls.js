// The classes of forms and their controls.

const { collection } = require('dom/collections');
const { HTMLElement, reflect } = require('dom/element');
const { controlsIn, reset, setChecked, submit, validate } = require('dom/forms');
const { sanitize } = require('dom/input-value');
const { findById } = require('dom/selectors');
const { stateOf, has } = require('dom/state');
const { sendNow } = require('event-target');
const { include } = require('interface');
const tree = require('native/tree');

/** @import { Control } from 'dom/types' */

/** @param {object} element */
const asControl = (element) => /** @type {Control} */ (element);

const selection = () => require('dom/text-selection');

/** @param {import('dom/types').Node} form */
const elementsOf = (form) => collection(() => controlsIn(form, 'button, input, select, textarea, fieldset, output'));

class Listed extends HTMLElement {
  get form() { return tree.closest(this, 'form'); }

  checkValidity() { return validate([asControl(this)], sendNow); }
}

class Button extends HTMLElement {
  get type() { return /^(button|reset|submit)$/i.exec(this.getAttribute('type') ?? '')?.[0].toLowerCase() ?? (has(this, 'commandfor') ? 'button' : 'submit'); }
  set type(type) { this.setAttribute('type', type); }
  get commandForElement() { return findById(this, this.getAttribute('commandfor')); }
  set commandForElement(target) { this.setAttribute('commandfor', target?.getAttribute('id') ?? host.unmodelled('HTMLButtonElement.commandForElement')); }
  get popoverTargetElement() { return findById(this, this.getAttribute('popovertarget')); }
  set popoverTargetElement(target) { this.setAttribute('popovertarget', target?.getAttribute('id') ?? host.unmodelled('HTMLButtonElement.popoverTargetElement')); }
}

/**
 * A new value moves the caret to its end.
 * @param {Control} field
 * @param {string} value
 */
function setText(field, value) {
  const isNew = field.value !== value;
  stateOf(field).value = value;
  if (isNew && field.isConnected) selection().moveSelection(field, value.length, value.length);
}

class TextField extends HTMLElement {
  get selectionStart() { return selection().selectionOf(this)[0]; }
  set selectionStart(start) { this.setSelectionRange(start, Math.max(Number(start), Number(this.selectionEnd))); }
  get selectionEnd() { return selection().selectionOf(this)[1]; }
  set selectionEnd(end) { this.setSelectionRange(this.selectionStart, end); }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  setSelectionRange(start, end) { selection().setSelection(asControl(this), start, end); }

  select() {
    selection().setSelection(asControl(this), 0, -1);
    require('dom/focus').focus(this);
  }
}

class Input extends HTMLElement {
  get type() { return this.getAttribute('type')?.toLowerCase() || 'text'; }
  set type(type) { this.setAttribute('type', type); }
  get value() { return sanitize(this, stateOf(this).value ?? this.getAttribute('value') ?? (/^(checkbox|radio)$/.test(this.type) ? 'on' : '')); }
  set value(value) { setText(asControl(this), sanitize(this, value === null ? '' : `${value}`)); }
  get checked() { return stateOf(this).checked ?? has(this, 'checked'); }
  set checked(isChecked) { setChecked(asControl(this), Boolean(isChecked)); }
}

class TextArea extends HTMLElement {
  get type() { return 'textarea'; }
  get value() { return stateOf(this).value ?? tree.text(this); }
  set value(value) { setText(asControl(this), value === null ? '' : `${value}`); }
  get defaultValue() { return tree.text(this); }
  set defaultValue(text) { this.textContent = text; }
}

class Option extends HTMLElement {
  get text() { return tree.text(this).trim(); }
  set text(text) { this.textContent = text; }
  get value() { return this.getAttribute('value') ?? this.text; }
  set value(value) { this.setAttribute('value', value); }

  /** @returns {boolean} */
  get selected() {
    const select = tree.closest(this, 'select');
    return select ? controlsIn(select, 'option')[asControl(select).selectedIndex] === asControl(this) : has(this, 'selected');
  }

  set selected(isSelected) {
    const select = tree.closest(this, 'select');
    if (select && isSelected) stateOf(select).chosen = this;
    else this.toggleAttribute('selected', isSelected);
  }
}

class Select extends HTMLElement {
  get type() { return has(this, 'multiple') ? 'select-multiple' : 'select-one'; }
  get options() { return collection(() => controlsIn(this, 'option')); }

  get selectedIndex() {
    if (has(this, 'multiple')) host.unmodelled('<select multiple>');
    const [options, { chosen }] = [tree.selectAll(this, 'option'), stateOf(this)];
    if (chosen === null) return -1;
    return options.indexOf(chosen && options.includes(chosen) ? chosen : (tree.selectAll(this, 'option[selected]').at(-1) ?? options[0]));
  }

  set selectedIndex(index) { stateOf(this).chosen = controlsIn(this, 'option')[index] ?? null; }
  get value() { return controlsIn(this, 'option')[this.selectedIndex]?.value ?? ''; }
  set value(value) { this.selectedIndex = controlsIn(this, 'option').findIndex((option) => option.value === `${value}`); }
}

class Label extends HTMLElement {
  get control() { return has(this, 'for') ? findById(this, this.getAttribute('for')) : tree.selectFirst(this, 'button, input, select, textarea'); }
}

class Form extends HTMLElement {
  get elements() { return elementsOf(this); }

  reset() { reset(this, sendNow); }
  checkValidity() { return validate(controlsIn(this), sendNow); }

  /** @param {Control} [submitter] */
  requestSubmit(submitter) { submit(this, submitter, sendNow); }
}

/** @type {Record<string, {mixins: {prototype: object}[], texts: string[], flags: string[]}>} */
const kinds = {
  Button: { mixins: [Listed, Button], texts: ['name', 'value', 'command', 'popoverTargetAction'], flags: ['disabled'] },
  FieldSet: { mixins: [Listed], texts: ['name'], flags: ['disabled'] },
  Form: { mixins: [Form], texts: ['name', 'method'], flags: ['noValidate'] },
  Input: {
    mixins: [Listed, TextField, Input], texts: ['name', 'placeholder', 'defaultValue', 'min', 'max', 'step', 'accept', 'pattern'], flags: ['disabled', 'multiple', 'readOnly', 'required', 'defaultChecked'],
  },
  Label: { mixins: [Label], texts: ['htmlFor'], flags: [] },
  Option: { mixins: [Option], texts: [], flags: ['disabled', 'defaultSelected'] },
  Select: { mixins: [Listed, Select], texts: ['name'], flags: ['disabled', 'required', 'multiple'] },
  TextArea: { mixins: [Listed, TextField, TextArea], texts: ['name', 'placeholder'], flags: ['disabled', 'readOnly', 'required'] },
};

/**
 * @param {string} kind
 * @param {{prototype: object}} constructor
 */
function addMembers(kind, constructor) {
  const { mixins, texts, flags } = kinds[kind];
  include(constructor, ...mixins);
  reflect(constructor, texts, flags);
  if (kind !== 'Form') return;
  // A form has each of its controls as a property.
  Object.setPrototypeOf(constructor.prototype, new Proxy(Object.create(Object.getPrototypeOf(constructor.prototype)), {
    get: (target, name, form) =>
      typeof name === 'symbol' || name in target || !tree.isNode(form) ? Reflect.get(target, name, form) : (elementsOf(form).namedItem(name) ?? undefined),
  }));
}

module.exports = { addMembers };
