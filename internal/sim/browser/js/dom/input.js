// Clicks and focus, by a user or by a script, and what elements do in answer.

const { document } = require('dom/document');
const { contains, watchers } = require('dom/mutation');
const { stateOf } = require('dom/node');
const { findFirst } = require('dom/parent');
const { Event, dispatch, fire, listenersOf } = require('event-target');
const tree = require('native/tree');
const { MouseEvent, PointerEvent, FocusEvent, SubmitEvent } = require('window-events');

/**
 * Dispatches one of the browser's own events. Under a user's action that is fire, which runs
 * microtasks after each listener, and under a script's call it is sendNow, which does not.
 * @typedef {(target: object, event: unknown) => boolean} Send
 */

/** @type {Send} */
const sendNow = (target, event) => dispatch(target, event, { isTrusted: true });

const bubbling = { bubbles: true, cancelable: true, composed: true };

/** The elements that do something of their own when they are clicked. */
const reactive = 'a[href], button, input, label, select, textarea, summary';

/** @param {any} element */
const isDisabled = (element) => tree.matches(element, 'button, input, select, textarea') && element.closest('[disabled]')?.disabled === true;

/** @param {any} element */
function isFocusable(element) {
  return tree.matches(element, 'a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex], [contenteditable]') && !isDisabled(element);
}

/**
 * Says whether the markup keeps an element from taking the focus. Style sheets are not applied.
 * @param {any} element
 */
function isHidden(element) {
  if (tree.selectAll(document, 'style, link[rel=stylesheet]').some((/** @type {any} */ sheet) => sheet.localName === 'link' || /display:\s*none|visibility:/.test(sheet.textContent))) {
    host.assume('No style sheet hides or shows an element that is given the focus.');
  }
  /** @type {any[]} */
  const path = ancestorsWithout(element, null).filter((node) => node !== document);
  return /hidden|collapse/.test(path.map((node) => node.style.visibility).find(Boolean)) || path.some((node) =>
    tree.matches(node, '[inert], details:not([open]) > :not(summary)') ||
    (node.style.display ? node.style.display === 'none' : tree.matches(node, '[hidden], dialog:not([open])')));
}

/**
 * @param {object | null} element
 * @param {Send} send
 */
function moveFocus(element, send) {
  const state = stateOf(document);
  const previous = state.focused?.isConnected ? state.focused : null;
  if (previous === element) return;
  state.focused = null;
  if (previous) {
    send(previous, new FocusEvent('blur', { relatedTarget: element }));
    send(previous, new FocusEvent('focusout', { relatedTarget: element, bubbles: true }));
  }
  // A listener may have moved the focus again.
  if (!element || state.focused) return;
  state.focused = element;
  send(element, new FocusEvent('focus', { relatedTarget: previous }));
  if (state.focused === element) send(element, new FocusEvent('focusin', { relatedTarget: previous, bubbles: true }));
}

// Chromium takes the focus away while the element is still in its place.
watchers.removing = (node) => {
  const parent = tree.parent(node);
  if (!stateOf(document).focused || !contains(node, stateOf(document).focused)) return;
  moveFocus(null, sendNow);
  if (tree.parent(node) !== parent) host.unmodelled('moving an element from the blur listener of its own removal');
};

/**
 * @param {any} form
 * @param {any} submitter
 * @param {Send} send
 */
function submit(form, submitter, send) {
  if (!form.isConnected) return;
  /** @type {any[]} */
  const controls = form.noValidate ? [] : tree.selectAll(form, 'input, select, textarea').filter((/** @type {object} */ control) => !isDisabled(control));
  const isCheckable = (/** @type {any} */ control) => /^(checkbox|radio)$/.test(control.getAttribute('type'));
  if (controls.some((control) => (isCheckable(control) ? control.required : control.value && tree.matches(control, '[pattern], [min], [max], [type=email], [type=url]')))) {
    host.unmodelled('validating a form');
  }
  const missing = controls.filter((control) => control.required && control.value === '');
  for (const control of missing) send(control, new Event('invalid', { cancelable: true }));
  if (missing.length === 0 && send(form, new SubmitEvent('submit', { ...bubbling, submitter }))) host.unmodelled('the navigation that follows a submitted form');
}

/**
 * @param {object} form
 * @param {Send} send
 */
function reset(form, send) {
  if (!send(form, new Event('reset', bubbling))) return;
  for (const control of tree.selectAll(form, 'input, select, textarea')) Object.assign(stateOf(control), { value: undefined, checked: undefined });
}

/**
 * A box is ticked before the click's listeners run, and put back if they cancel it.
 * @param {any} input
 * @param {() => boolean} sendClick
 * @param {Send} send
 */
function toggle(input, sendClick, send) {
  const wasChecked = input.checked;
  const earlier = input.type === 'radio' ? require('dom/controls').groupOf(input).find((/** @type {any} */ other) => other.checked) : null;
  input.checked = input.type === 'radio' || !wasChecked;
  if (!sendClick()) {
    input.checked = wasChecked;
    if (earlier) earlier.checked = true;
  } else if (input.checked !== wasChecked && input.isConnected) {
    send(input, new Event('input', { bubbles: true, composed: true }));
    send(input, new Event('change', { bubbles: true }));
  }
}

/**
 * Dispatches a click, and then does what the nearest element that reacts to clicks does.
 * @param {any} target
 * @param {any} event
 * @param {Send} sendClick
 * @param {Send} send
 */
function activate(target, event, sendClick, send) {
  const element = event.bubbles ? target.closest(reactive) : tree.matches(target, reactive) && target;
  const type = element?.localName === 'input' || element?.localName === 'button' ? element.type : '';
  if (type === 'checkbox' || type === 'radio') {
    toggle(element, () => sendClick(target, event), send);
  } else if (!sendClick(target, event) || !element) {
    return;
  } else if (element.localName === 'label' && element.control && !contains(element.control, target)) {
    if (isFocusable(element.control) && !isHidden(element.control)) moveFocus(element.control, send);
    simulateClick(element.control, sendClick, send);
  } else if (element.localName === 'summary') {
    element.parentElement.toggleAttribute('open');
  } else if (element.localName === 'a' && !/^#|^javascript:\s*(void\W*0\W*|;)?$/.test(element.getAttribute('href')) && !element.matches('[download], [target=_blank]')) {
    host.unmodelled('the navigation that follows a link');
  } else if (type === 'submit' && element.form) {
    submit(element.form, element, send);
  } else if (type === 'reset' && element.form) {
    reset(element.form, send);
  }
}

/**
 * An element that is in the middle of such a click ignores another.
 * @param {object} element
 * @param {Send} sendClick
 * @param {Send} send
 */
function simulateClick(element, sendClick, send) {
  const state = stateOf(element);
  if (state.isBeingClicked || isDisabled(element)) return;
  state.isBeingClicked = true;
  activate(element, new PointerEvent('click', { ...bubbling, view: globalThis, pointerId: -1 }), sendClick, send);
  state.isBeingClicked = false;
}

/** @type {{hovered: any, pressed: any}} */
const mouse = { hovered: null, pressed: null };

// A real click lands on the innermost element under the pointer, which takes layout to find. Here it
// lands on the element that the directive names, as an assumption once the program could tell.

const drawn = ':not(script, style, template, option, optgroup, br)';
const clickTypes = ['click', ...['over', 'enter', 'move', 'down', 'up', 'out', 'leave'].flatMap((action) => [`pointer${action}`, `mouse${action}`])];

const assumeDirectHit = () => host.assume('The click lands on the element that the directive names, and not on one inside it.');

/** @param {object} element */
const answersClicks = (element) => tree.matches(element, reactive) || isFocusable(element) || clickTypes.some((type) => listenersOf(element, type).length > 0);

/**
 * @param {object} target
 * @param {string} type
 * @param {object} [options]
 */
function newMouseEvent(target, type, options) {
  const Kind = type.startsWith('mouse') ? MouseEvent : PointerEvent;
  const event = new Kind(type, { ...bubbling, view: globalThis, pointerId: 1, pointerType: 'mouse', ...options });
  const inside = event.bubbles ? tree.selectAll(target, drawn) : [];
  if (inside.some(answersClicks)) assumeDirectHit();
  for (const name of inside.length > 0 ? ['target', 'srcElement', 'eventPhase', 'composedPath'] : []) {
    Object.defineProperty(event, name, {
      get() {
        assumeDirectHit();
        return Reflect.get(Kind.prototype, name, event);
      },
    });
  }
  return event;
}

/**
 * @param {object} target
 * @param {string} type
 * @param {object} [options]
 */
const fireMouse = (target, type, options) => fire(target, newMouseEvent(target, type, { isPrimary: true, ...options }));

/**
 * Lists a node and its ancestors, up to the one that holds another.
 * @param {any} node
 * @param {any} other
 * @returns {object[]}
 */
function ancestorsWithout(node, other) {
  return node && !contains(node, other) ? [node, ...ancestorsWithout(tree.parent(node), other)] : [];
}

/**
 * The first step of a user's click. Each step says whether the click goes on.
 * @param {string} selector
 */
function mousemove(selector) {
  const target = findFirst(document, selector);
  if (!target) return false;
  const previous = mouse.hovered?.isConnected ? mouse.hovered : null;
  mouse.hovered = target;
  for (const device of previous === target ? [] : ['pointer', 'mouse']) {
    const own = { bubbles: false, cancelable: false };
    if (previous) fireMouse(previous, `${device}out`, { relatedTarget: target });
    for (const left of ancestorsWithout(previous, target)) fireMouse(left, `${device}leave`, { ...own, relatedTarget: target });
    fireMouse(target, `${device}over`, { relatedTarget: previous });
    for (const entered of ancestorsWithout(target, previous).reverse()) fireMouse(entered, `${device}enter`, { ...own, relatedTarget: previous });
  }
  fireMouse(target, 'pointermove');
  fireMouse(target, 'mousemove');
  return true;
}

/** @param {any} element */
const isInDisabledControl = (element) => isDisabled(element.closest('button, input, select, textarea') ?? element);

function mousedown() {
  const target = mouse.hovered;
  // Cancelling pointerdown does away with the mouse events that follow it, but not with the click.
  mouse.pressed = fireMouse(target, 'pointerdown', { buttons: 1 }) && !isInDisabledControl(target) ? target : null;
  if (!mouse.pressed || fireMouse(target, 'mousedown', { buttons: 1, detail: 1 })) {
    moveFocus(ancestorsWithout(target, null).find((node) => node !== document && isFocusable(node)) ?? null, fire);
  }
  return true;
}

function click() {
  const target = mouse.hovered;
  fireMouse(target, 'pointerup');
  if (mouse.pressed) fireMouse(target, 'mouseup', { detail: 1 });
  if (target.isConnected && !isInDisabledControl(target)) {
    activate(target, newMouseEvent(target, 'click', { detail: 1 }), fire, fire);
  }
  return true;
}

/**
 * dispatchEvent of a mouse event named click activates the element, as click() does.
 * @param {object} element
 * @param {any} event
 * @param {Send} sendClick
 */
function dispatchClick(element, event, sendClick) {
  if (!isDisabled(element)) activate(element, event, sendClick, sendNow);
  return !event.defaultPrevented;
}

module.exports = {
  isFocusable, mousemove, mousedown, click, dispatchClick,
  clickByScript: (/** @type {object} */ element) => simulateClick(element, dispatch, sendNow),
  focusByScript: (/** @type {any} */ element) => element.isConnected && isFocusable(element) && !isHidden(element) && moveFocus(element, sendNow),
  blurByScript: (/** @type {object} */ element) => stateOf(document).focused === element && moveFocus(null, sendNow),
  resetByScript: (/** @type {object} */ form) => reset(form, sendNow),
  submitByScript: (/** @type {object} */ form, /** @type {object | undefined} */ submitter) => submit(form, submitter, sendNow),
};
