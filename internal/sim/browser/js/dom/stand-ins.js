// A script with no page still looks for the page's elements. It gets an empty one for each that it
// asks for, and the run records that as an assumption.

const { changes } = require('dom/collections');
const { types, stateOf } = require('dom/state');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */

const identifier = String.raw`(?:\\[\da-fA-F]+ ?|\\.|[\w\u0080-\uffff-])+`;
const simpleSelector = new RegExp(String.raw`([#.]?)(${identifier})|\[\s*(${identifier})\s*(?:\W?=\s*["']?([^"'\]]*)["']?\s*)?\]|:[\w-]+(?:\([^)]*\))?|\s*([\s>,+~])\s*`, 'g');

/** @param {string} name */
const unescape = (name) => name.replace(/\\(?:([\da-f]+) ?|(.))/gi, (_all, code, character) => character ?? String.fromCodePoint(parseInt(code, 16)));

/**
 * Splits the first selector of a list into its steps, from the outermost element in.
 * @param {string} selector
 */
function readSteps(selector) {
  /** @typedef {{text: string, tag: string, attributes: Record<string, string>}} Step */
  /** @type {Step[]} */
  const steps = [{ text: '', tag: '', attributes: {} }];
  for (const [text, prefix, name, attribute, value = '', combinator] of selector.trim().matchAll(simpleSelector)) {
    const step = steps[steps.length - 1];
    if (combinator === ',') break;
    if (combinator) steps.push({ text: '', tag: '', attributes: {} });
    else if (!text.startsWith(':')) step.text += text;
    if (attribute) step.attributes[attribute] = value;
    else if (prefix === '#') step.attributes.id = unescape(name);
    else if (prefix === '.') step.attributes.class = `${step.attributes.class ?? ''} ${unescape(name)}`.trim();
    else if (name) step.tag = name.toLowerCase();
  }
  return steps;
}

/**
 * An element of unknown kind may be used as any kind. It has a control's value, and what else some
 * kind has ends the run as unmodelled.
 * @param {object} element
 */
function allowAnyKind(element) {
  const prototype = Object.create(Object.getPrototypeOf(element));
  for (const kind of ['Input', 'Form', 'Select', 'Canvas', 'Media', 'Dialog', 'Template', 'Table']) host.guard(prototype, `HTML${kind}Element`, `HTML${kind}Element`);
  for (const [name, value] of Object.entries({ value: '', checked: false, disabled: false, src: '', name: '', type: '' })) {
    Object.defineProperty(prototype, name, { value, writable: true });
  }
  Object.setPrototypeOf(element, prototype);
}

/**
 * Gives a stand-in for a selector that found nothing under root, or null where the program is
 * looking among elements of its own.
 * @param {Node} root
 * @param {string} selector
 * @returns {Element | null}
 */
function invent(root, selector) {
  const document = tree.top();
  const isInPage = root === document || root === document.body || stateOf(root).isStandIn;
  /** @type {Node | null} */
  let parent = root === document ? document.body : root;
  if (!isInPage || !parent || stateOf(parent).hasOwnContent || tree.everMatched(root, selector)) return null;
  const steps = readSteps(selector);
  if (steps.some((step) => step.text === '')) return null;
  for (const step of steps) {
    /** @type {Element | null} */
    const existing = tree.selectFirst(step.tag === 'body' || step.tag === 'html' ? document : parent, step.text);
    if (existing && step === steps.at(-1)) return null;
    if (!existing && stateOf(parent).hasOwnContent) return null;
    /** @type {Element} */
    const element = existing ?? tree.create(types.ELEMENT, step.tag || 'div', '');
    if (!existing) {
      for (const [name, value] of Object.entries(step.attributes)) tree.setAttribute(element, name, value);
      if (!step.tag) allowAnyKind(element);
      stateOf(element).isStandIn = true;
      tree.insert(parent, element, null);
    }
    parent = element;
  }
  changes.count++;
  host.assume('browser.stand-ins');
  return /** @type {Element} */ (parent);
}

module.exports = { invent };
