// The kinds of event that only add fields to Event.

const { Event } = require('event');
const { expose, defineConstants, include } = require('interface');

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
      for (const field of Object.keys(defaults)) fields[field] = parameters[1]?.[field] === undefined ? defaults[field] : parameters[1][field];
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

/**
 * Where a real pointer is depends on layout. A framework copies it into its own event whether or not
 * anyone will look, so a package gets a value that stops the run only when it is used.
 * @param {string} field
 */
function unknownCoordinate(field) {
  const stop = () => host.unmodelled(`MouseEvent.${field}`);
  return require('native/page').isPackageCalling() ? { [Symbol.toPrimitive]: stop, toJSON: stop, [Symbol.for('nodejs.util.inspect.custom')]: stop } : stop();
}

for (const field of ['x', 'y', ...['client', 'screen', 'page', 'movement', 'offset', 'layer'].flatMap((origin) => [`${origin}X`, `${origin}Y`])]) {
  const given = field.replace(/^(page|offset|layer)?([xy])$/i, (_all, _origin, axis) => `client${axis.toUpperCase()}`);
  Object.defineProperty(MouseEvent.prototype, field, {
    /** @this {Event} */
    get() { return this.isTrusted ? unknownCoordinate(field) : (fieldsOf.get(this)?.[given] ?? 0); },
  });
}

/** @param {string} type */
const isLeaving = (type) => type === 'mouseout' || type === 'mouseleave';

include(MouseEvent, class extends MouseEvent {
  get which() { return this.button + 1; }
  get fromElement() { return 'pointerId' in this ? null : isLeaving(this.type) ? this.target : this.relatedTarget; }
  get toElement() { return 'pointerId' in this ? null : isLeaving(this.type) ? this.relatedTarget : this.target; }
});

const KeyboardEvent = defineEvent('KeyboardEvent', UIEvent, { ...modifiers, key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false });
defineConstants(KeyboardEvent, { DOM_KEY_LOCATION_STANDARD: 0, DOM_KEY_LOCATION_LEFT: 1, DOM_KEY_LOCATION_RIGHT: 2, DOM_KEY_LOCATION_NUMPAD: 3 });

for (const kind of [MouseEvent, KeyboardEvent]) {
  include(kind, class {
    /** @param {unknown} key */
    getModifierState(key) { return Boolean(fieldsOf.get(this)?.[`${key === 'Control' ? 'ctrl' : `${key}`.toLowerCase()}Key`]); }
  });
}

module.exports = {
  defineEvent, UIEvent, MouseEvent, KeyboardEvent,
  PointerEvent: defineEvent('PointerEvent', MouseEvent, {
    pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0, tangentialPressure: 0, tiltX: 0, tiltY: 0, twist: 0,
  }),
  FocusEvent: defineEvent('FocusEvent', UIEvent, { relatedTarget: null }),
  InputEvent: defineEvent('InputEvent', UIEvent, { data: null, inputType: '', isComposing: false }),
  SubmitEvent: defineEvent('SubmitEvent', Event, { submitter: null }),
  ErrorEvent: defineEvent('ErrorEvent', Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: defineEvent('PromiseRejectionEvent', Event, { promise: undefined, reason: undefined }),
  ProgressEvent: defineEvent('ProgressEvent', Event, { lengthComputable: false, loaded: 0, total: 0 }),
};
