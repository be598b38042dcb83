// A user's click, in the three tasks that the loop queues for it. Each says whether the click goes on.
//
// A real click lands on the innermost element under the pointer, which takes layout to find. Here it
// lands on the element that the directive names, as an assumption once the program could tell.

const { activate, bubbling, reactive } = require('dom/activation');
const { isDisabled, isFocusable, moveFocus } = require('dom/focus');
const { contains } = require('dom/mutation');
const { findFirst } = require('dom/selectors');
const { stateOf, isConnected, isElement, pathOf } = require('dom/state');
const { wouldFire } = require('dom/unfired');
const { fire, listenersOf } = require('event-target');
const tree = require('native/tree');
const { MouseEvent, PointerEvent } = require('window-events');

/** @import { Element, Node } from 'dom/types' */

/** @type {Element | undefined} */
let hovered;
let isPressed = false;

const drawn = ':not(script, style, template, option, optgroup, br)';
const clickTypes = ['click', ...['over', 'enter', 'move', 'down', 'up', 'out', 'leave'].flatMap((action) => [`pointer${action}`, `mouse${action}`])];

const assumeDirectHit = () => host.assume('browser.direct-hit');

/** @param {Element} element */
const answersClicks = (element) => tree.matches(element, reactive) || isFocusable(element) || clickTypes.some((type) => listenersOf(element, type).length > 0);

/**
 * @param {Node} target
 * @param {string} type
 * @param {object} [options]
 */
function newMouseEvent(target, type, options) {
  const Kind = type.startsWith('mouse') ? MouseEvent : PointerEvent;
  const event = new Kind(type, { ...bubbling, view: globalThis, pointerId: 1, pointerType: 'mouse', ...options });
  const inside = event.bubbles ? [target, stateOf(target).shadowRoot ?? []].flat().flatMap((root) => tree.selectAll(root, drawn)) : [];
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
 * @param {Node} target
 * @param {string} type
 * @param {object} [options]
 */
const fireMouse = (target, type, options) => fire(target, newMouseEvent(target, type, { isPrimary: true, ...options }));

/**
 * Lists a node and its ancestors, up to the one that holds another.
 * @param {Node | null} node
 * @param {Node | null} other
 */
const ancestorsWithout = (node, other) => pathOf(node).filter((each) => !contains(each, other));

/**
 * @param {Node} document
 * @param {string} selector
 */
function mousemove(document, selector) {
  const target = findFirst(document, selector);
  if (!target) return false;
  const previous = hovered && isConnected(hovered) ? hovered : null;
  hovered = target;
  for (const device of previous === target ? [] : ['pointer', 'mouse']) {
    const own = { bubbles: false, cancelable: false };
    if (previous) fireMouse(previous, `${device}out`, { relatedTarget: target });
    for (const left of ancestorsWithout(previous, target)) fireMouse(left, `${device}leave`, { ...own, relatedTarget: target });
    fireMouse(target, `${device}over`, { relatedTarget: previous });
    for (const entered of ancestorsWithout(target, previous).reverse()) fireMouse(entered, `${device}enter`, { ...own, relatedTarget: previous });
  }
  wouldFire(target, ['pointerrawupdate']);
  fireMouse(target, 'pointermove');
  fireMouse(target, 'mousemove');
  return true;
}

/** @param {Element} element */
const isInDisabledControl = (element) => isDisabled(tree.closest(element, 'button, input, select, textarea') ?? element);

/** @param {Node} document */
function mousedown(document) {
  if (!hovered) return false;
  // Cancelling pointerdown does away with the mouse events that follow it, but not with the click.
  isPressed = fireMouse(hovered, 'pointerdown', { buttons: 1 }) && !isInDisabledControl(hovered);
  if (!isPressed || fireMouse(hovered, 'mousedown', { buttons: 1, detail: 1 })) {
    moveFocus(document, pathOf(hovered).filter(isElement).find(isFocusable) ?? null, fire);
    stateOf(document).selectedPoints = null;
    // Pressing on text puts the caret there, which is nothing to a framework.
    if (!tree.closest(hovered, 'a[href], button, input, select, textarea')) wouldFire(hovered, ['selectstart', 'selectionchange'], { sparesPackages: true });
  }
  return true;
}

/** @param {Node} document */
function click(document) {
  if (!hovered) return false;
  if (tree.selectFirst(document, '[popover]')) require('dom/toggles').dismissByClick(hovered);
  fireMouse(hovered, 'pointerup');
  if (isPressed) fireMouse(hovered, 'mouseup', { detail: 1 });
  if (isConnected(hovered) && !isInDisabledControl(hovered)) activate(hovered, newMouseEvent(hovered, 'click', { detail: 1 }), fire, fire);
  return true;
}

module.exports = { mousemove, mousedown, click };
