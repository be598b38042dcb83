// getComputedStyle, for the properties that need neither layout nor the parsing of CSS. They come from
// the inline style and the browser's own sheet. That the page's sheets leave them alone is an assumption.

const { inlineStyle, toDashes } = require('dom/attribute-views');
const { couldBeStyled, fixedLength, orInvented } = require('dom/boxes');
const { documentOf, isConnected, isElement, pathOf, stateOf } = require('dom/state');
const page = require('native/page');
const tree = require('native/tree');

/** @import { Element } from 'dom/types' */

/** The first selector that matches gives an element's display. */
const displays = Object.entries({
  none: 'head, head *, script, style, template, datalist, [hidden], dialog:not([open]), input[type=hidden], audio:not([controls])',
  'list-item': 'li, details > summary',
  block: `html, body, address, article, aside, blockquote, center, dd, details, dialog, div, dl, dt, fieldset, figcaption, figure, footer, form,
    h1, h2, h3, h4, h5, h6, header, hgroup, hr, legend, main, menu, nav, ol, optgroup, option, p, pre, search, section, summary, ul`,
  'inline-block': 'button, input, meter, progress, select, textarea',
  table: 'table', 'table-caption': 'caption', 'table-header-group': 'thead', 'table-row-group': 'tbody', 'table-footer-group': 'tfoot',
  'table-row': 'tr', 'table-cell': 'td, th', contents: 'slot', inline: '*',
});

const lengths = /^(width|height|((margin|padding)-)?(top|right|bottom|left))$/;
const keyword = /^(?!inherit|initial|unset|revert)[a-z-]+$/;

/**
 * For each property: its value when nothing sets it, the values that compute to themselves, and the
 * other properties that could set or change it.
 * @type {Record<string, {initial: string, plain: RegExp, isInherited?: boolean, others?: RegExp} | undefined>}
 */
const properties = {
  display: { initial: '', plain: keyword },
  visibility: { initial: 'visible', plain: keyword, isInherited: true },
  opacity: { initial: '1', plain: /^(1|0(\.\d{0,5}[1-9])?)$/ },
  position: { initial: 'static', plain: keyword },
  float: { initial: 'none', plain: keyword },
  'transition-property': { initial: 'all', plain: keyword, others: /transition/ },
  'animation-name': { initial: 'none', plain: keyword, others: /animation/ },
  ...Object.fromEntries(['transition', 'animation'].flatMap((kind) => ['delay', 'duration'].map((part) => (
    [`${kind}-${part}`, { initial: '0s', plain: /^\d+(\.\d*[1-9])?s$/, others: new RegExp(kind) }])))),
};

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string}
 */
function computedValue(element, name) {
  if (!isConnected(element)) return '';
  // jQuery measures an element of its own before it reads any style.
  if (lengths.test(name) && page.isPackageCalling()) return `${orInvented(fixedLength(element, name))}px`;
  const refuse = () => host.stop('browser.computed-style', { name });
  const { initial, plain, isInherited, others } = properties[name] ?? (name.startsWith('--') ? { initial: '', plain: /^(?!.*var\()/, isInherited: true } : refuse());
  const sources = isInherited ? pathOf(element).filter(isElement) : [element];
  const declarations = sources.map(inlineStyle);
  const isAnimated = sources.some((each) => stateOf(each).isAnimated) || declarations.some((each) => each.has('transition') || each.has('animation') || each.has('all'));
  if (isAnimated && name !== 'display') refuse();
  const inline = declarations.find((each) => each.has(name))?.get(name);
  if (inline !== undefined && !plain.test(inline)) refuse();
  if (inline === undefined && couldBeStyled(documentOf(element), new RegExp(`(${name.replace(/[^\w-]/g, '.')}|${others?.source ?? 'all'})\\s*:`))) host.assume('browser.sheets-ignored', { name });
  if (name === 'display') return blockified(element, inline ?? displays.find(([, selector]) => tree.matches(element, selector))?.[0] ?? '') ?? refuse();
  return inline ?? (name === 'position' && tree.matches(element, 'dialog, [popover]') ? refuse() : initial);
}

/**
 * Floating, positioning and a parent's flex or grid change the display of what is not a block.
 * @param {Element} element
 * @param {string} display
 */
function blockified(element, display) {
  const [own, parent] = [inlineStyle(element), tree.parent(element)];
  const isChanged = own.has('float') || /absolute|fixed/.test(own.get('position') ?? '') || (isElement(parent) && /flex|grid/.test(inlineStyle(parent).get('display') ?? ''));
  if (tree.matches(element, '[popover]')) return undefined;
  if (!isChanged || /^(none|block|flex|grid|table|list-item|contents)$/.test(display)) return display;
  return /^inline(-block)?$/.test(display) ? 'block' : undefined;
}

/**
 * @param {unknown} element
 * @param {unknown} [pseudoElement]
 */
function getComputedStyle(element, pseudoElement) {
  if (!tree.isNode(element) || !isElement(element)) throw new TypeError("Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.");
  if (pseudoElement) host.stop('browser.computed-style', { name: `${pseudoElement}` });
  const style = { getPropertyValue: (/** @type {unknown} */ name) => computedValue(element, `${name}`), [Symbol.toStringTag]: 'CSSStyleDeclaration' };
  return new Proxy(style, {
    get: (target, name) => (typeof name === 'symbol' || name in target || name === 'then' ? Reflect.get(target, name) : computedValue(element, toDashes(name))),
  });
}

module.exports = { getComputedStyle };
