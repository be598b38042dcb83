// The kinds of event that only add fields to Event.

const { Event } = require('event');
const { expose } = require('interface');

/** @type {WeakMap<object, Record<string, unknown>>} */
const fieldsOf = new WeakMap();

/**
 * @template Instance
 * @typedef {{new (type: unknown, options?: Record<string, unknown>): Instance, prototype: Instance}} EventClass
 */

/**
 * Makes a class of event whose constructor takes each field from its options.
 * @template {Event} Parent
 * @template {Record<string, unknown>} Fields
 * @param {string} name
 * @param {EventClass<Parent>} parent
 * @param {Fields} defaults
 */
function defineEvent(name, parent, defaults) {
  /** @type {EventClass<Event>} */
  const Base = parent;
  class Defined extends Base {
    /** @param {[type: unknown, options?: Record<string, unknown>]} parameters */
    constructor(...parameters) {
      super(...parameters);
      const fields = fieldsOf.get(this) ?? {};
      for (const field of Object.keys(defaults)) fields[field] = parameters[1]?.[field] ?? defaults[field];
      fieldsOf.set(this, fields);
    }
  }
  Object.defineProperty(Defined, 'name', { value: name });
  for (const field of Object.keys(defaults)) {
    Object.defineProperty(Defined.prototype, field, { configurable: true, get() { return fieldsOf.get(this)?.[field]; } });
  }
  expose({ [name]: Defined });
  return /** @type {EventClass<Parent & Fields>} */ (/** @type {unknown} */ (Defined));
}

const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const UIEvent = defineEvent('UIEvent', Event, { detail: 0, view: null });
const MouseEvent = defineEvent('MouseEvent', UIEvent, { ...modifiers, button: 0, buttons: 0, relatedTarget: null, clientX: 0, clientY: 0, screenX: 0, screenY: 0 });

// Where a real pointer is depends on layout.
for (const field of ['clientX', 'clientY', 'screenX', 'screenY']) {
  Object.defineProperty(MouseEvent.prototype, field, {
    /** @this {Event} */
    get() { return this.isTrusted ? host.unmodelled(`MouseEvent.${field}`) : fieldsOf.get(this)?.[field]; },
  });
}

Object.defineProperty(MouseEvent.prototype, 'which', { get() { return Number(fieldsOf.get(this)?.button) + 1; } });

module.exports = {
  defineEvent, UIEvent, MouseEvent,
  PointerEvent: defineEvent('PointerEvent', MouseEvent, { pointerId: 0, pointerType: '', isPrimary: false }),
  KeyboardEvent: defineEvent('KeyboardEvent', UIEvent, { ...modifiers, key: '', code: '', keyCode: 0, repeat: false }),
  FocusEvent: defineEvent('FocusEvent', UIEvent, { relatedTarget: null }),
  InputEvent: defineEvent('InputEvent', UIEvent, { data: null, inputType: '' }),
  SubmitEvent: defineEvent('SubmitEvent', Event, { submitter: null }),
  ErrorEvent: defineEvent('ErrorEvent', Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: defineEvent('PromiseRejectionEvent', Event, { promise: undefined, reason: undefined }),
  ProgressEvent: defineEvent('ProgressEvent', Event, { lengthComputable: false, loaded: 0, total: 0 }),
};
