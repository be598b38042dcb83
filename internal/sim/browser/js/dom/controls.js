// Forms and their controls.

const { collection } = require('dom/collections');
const { reflect } = require('dom/element');
const { sanitize } = require('dom/input-value');
const { stateOf } = require('dom/node');
const { include, escapeName } = require('dom/parent');
const tree = require('native/tree');

const controlSelector = 'button, input, select, textarea, fieldset, output';

/**
 * @param {object} root
 * @param {string} selector
 * @returns {any[]}
 */
const all = (root, selector) => tree.selectAll(root, selector);

/**
 * Lists the radio buttons of which only one may be checked.
 * @param {any} radio
 */
function groupOf(radio) {
  return radio.name ? all(tree.root(radio), 'input').filter((other) => other.type === 'radio' && other.name === radio.name && other.form === radio.form) : [radio];
}

class Control {
  get form() { return /** @type {any} */ (this).closest('form'); }
}

class Button {
  get type() { return /^(button|reset)$/i.exec(tree.attribute(this, 'type'))?.[0].toLowerCase() ?? 'submit'; }
  set type(type) { /** @type {any} */ (this).setAttribute('type', type); }
}

class Input {
  get type() { return tree.attribute(this, 'type')?.toLowerCase() || 'text'; }
  set type(type) { /** @type {any} */ (this).setAttribute('type', type); }
  get value() { return sanitize(this, stateOf(this).value ?? tree.attribute(this, 'value') ?? (/^(checkbox|radio)$/.test(this.type) ? 'on' : '')); }
  set value(value) { stateOf(this).value = sanitize(this, value === null ? '' : `${value}`); }
  get checked() { return stateOf(this).checked ?? tree.attribute(this, 'checked') !== null; }
  set checked(isChecked) {
    if (isChecked && this.type === 'radio') for (const other of groupOf(this)) stateOf(other).checked = false;
    stateOf(this).checked = Boolean(isChecked);
  }
}

class TextArea {
  get value() { return stateOf(this).value ?? tree.text(this); }
  set value(value) { stateOf(this).value = value === null ? '' : `${value}`; }
}

class Option {
  get text() { return tree.text(this).trim(); }
  set text(text) { /** @type {any} */ (this).textContent = text; }
  get value() { return tree.attribute(this, 'value') ?? this.text; }
  set value(value) { /** @type {any} */ (this).setAttribute('value', value); }

  get selected() {
    const select = /** @type {any} */ (this).closest('select');
    return select ? select.options[select.selectedIndex] === this : tree.attribute(this, 'selected') !== null;
  }

  set selected(isSelected) {
    const select = /** @type {any} */ (this).closest('select');
    if (select && isSelected) stateOf(select).value = this;
    else /** @type {any} */ (this).toggleAttribute('selected', isSelected);
  }
}

/** Its state's value is the chosen option, or null for none. */
class Select {
  get options() { return collection(() => all(this, 'option')); }

  get selectedIndex() {
    if (tree.attribute(this, 'multiple') !== null) host.unmodelled('<select multiple>');
    const [options, { value }] = [all(this, 'option'), stateOf(this)];
    return options.indexOf(value === null || options.includes(value) ? value : (all(this, 'option[selected]').at(-1) ?? options[0]));
  }

  set selectedIndex(index) { stateOf(this).value = all(this, 'option')[index] ?? null; }
  get value() { return all(this, 'option')[this.selectedIndex]?.value ?? ''; }
  set value(value) { this.selectedIndex = all(this, 'option').findIndex((option) => option.value === `${value}`); }
}

class Label {
  get control() {
    const id = tree.attribute(this, 'for');
    return (id ? all(tree.root(this), `#${escapeName(id)}`) : all(this, 'button, input, select, textarea'))[0] ?? null;
  }
}

class Form {
  get elements() { return collection(() => all(this, controlSelector)); }

  reset() { require('dom/input').resetByScript(this); }

  /** @param {object} [submitter] */
  requestSubmit(submitter) { require('dom/input').submitByScript(this, submitter); }
}

/** @type {Record<string, {mixins: {prototype: object}[], texts: string[], flags: string[]}>} */
const kinds = {
  Button: { mixins: [Control, Button], texts: ['name', 'value'], flags: ['disabled'] },
  FieldSet: { mixins: [Control], texts: ['name'], flags: ['disabled'] },
  Form: { mixins: [Form], texts: ['name'], flags: ['noValidate'] },
  Input: { mixins: [Control, Input], texts: ['name', 'placeholder', 'defaultValue', 'min', 'max', 'step'], flags: ['disabled', 'readOnly', 'required', 'defaultChecked'] },
  Label: { mixins: [Label], texts: ['htmlFor'], flags: [] },
  Option: { mixins: [Option], texts: [], flags: ['disabled'] },
  Select: { mixins: [Control, Select], texts: ['name'], flags: ['disabled', 'required'] },
  TextArea: { mixins: [Control, TextArea], texts: ['name', 'placeholder'], flags: ['disabled', 'readOnly', 'required'] },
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
      typeof name === 'symbol' || name in target || !tree.isNode(form) ? Reflect.get(target, name, form) : (form.elements.namedItem(name) ?? undefined),
  }));
}

module.exports = { addMembers, groupOf };
