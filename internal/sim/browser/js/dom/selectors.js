// The program's queries. The selector engine is in Go, and knows only the tree.

const { collection } = require('dom/collections');
const { types, stateOf, documentOf, isElement, pathOf } = require('dom/state');
const { exception } = require('interface');
const page = require('native/page');
const tree = require('native/tree');

/** @import { Control, Element, Node } from 'dom/types' */

/** @param {Node} node */
const focusIn = (node) => pathOf(stateOf(documentOf(node)).focused ?? null).filter(isElement);

/**
 * The pseudo-classes that the engine cannot work out, and the elements that match each. While a query
 * runs, those carry an attribute that no program can set.
 * @type {Record<string, ((node: Node) => Node[]) | undefined>}
 */
const markedClasses = {
  checked: (node) => /** @type {Control[]} */ (tree.selectAll(tree.root(node), 'input, option')).filter((each) => each.checked ?? each.selected),
  scope: (node) => (node.nodeType === types.DOCUMENT ? tree.children(node).filter(isElement) : [node]),
  focus: (node) => focusIn(node).slice(0, 1),
  'focus-within': focusIn,
  'popover-open': (node) => tree.selectAll(tree.root(node), '[popover]').filter((each) => stateOf(each).isPopoverOpen),
  defined: (node) => [node, ...tree.selectAll(tree.root(node), '*')].filter((each) => !tree.data(each).includes('-') || stateOf(each).reactions?.isCustom),
};

/** The pseudo-classes that CSS has. jQuery tries its own, such as :first, and counts on the error. */
const realClasses = new RegExp(`^(${`is where not has root host(-context)? empty blank lang dir state (any-)?link visited target(-\\w+)? hover active(-.+)? focus-visible
  (first|last|only|nth|nth-last)-(child|of-type) (en|dis)abled read-(only|write) placeholder-shown default indeterminate (user-)?(in)?valid (in|out-of)-range
  required optional autofill modal open fullscreen picture-in-picture playing paused before after first-(line|letter) -webkit-.+`.split(/\s+/).join('|')})$`);

/** The engine takes these for false, where they depend on the user or on the address. */
const unknownStates = /:(hover|active|focus|target|visited)/;

/**
 * Runs one of the tree's queries.
 * @template Result
 * @param {(node: Node, selector: string) => Result} query
 * @param {Node} node
 * @param {unknown} selector
 */
function select(query, node, selector) {
  /** @type {[Node, string][]} */
  const marks = [];
  const invalid = () => exception('SyntaxError', `'${selector}' is not a valid selector.`);
  const rewritten = `${selector}`.replace(/\\.|"[^"]*"|'[^']*'|::[\w-]+|:([a-z-]+)/g, (written, /** @type {string | undefined} */ name) => {
    if (!name) return written;
    const find = Object.hasOwn(markedClasses, name) ? markedClasses[name] : undefined;
    if (!find && !realClasses.test(name)) throw invalid();
    for (const element of find?.(node) ?? []) marks.push([element, `is ${name}`]);
    return find ? `[is\\ ${name}]` : written;
  });
  if (unknownStates.test(rewritten) || tree.matches(node, rewritten) === null) {
    if (/[:&|]/.test(`${selector}`)) host.stop('browser.selector', { selector: `${selector}` });
    throw invalid();
  }
  for (const [element, mark] of marks) tree.setAttribute(element, mark, '');
  const result = query(node, rewritten);
  for (const [element, mark] of marks) tree.setAttribute(element, mark, null);
  return result;
}

/**
 * Writes any text as an identifier of CSS.
 * @param {string} name
 */
function escapeName(name) {
  return name.replace(/^-?\d|^-$|[^\w\u0080-\uffff-]/g, (odd) => [...odd].map((character) => `\\${character.charCodeAt(0).toString(16)} `).join(''));
}

/**
 * Finds the element that an attribute such as for refers to.
 * @param {Node} node
 * @param {string | null} id
 */
function findById(node, id) {
  return id ? tree.selectFirst(tree.root(node), `#${escapeName(id)}`) : null;
}

/**
 * @param {Node} root
 * @param {unknown} selector
 * @returns {Element | null}
 */
function findFirst(root, selector) {
  return select(tree.selectFirst, root, selector) ?? (page.hasStandIns ? require('dom/stand-ins').invent(root, `${selector}`) : null);
}

/**
 * @param {Node} root
 * @param {unknown} selector
 * @returns {Element[]}
 */
function findAll(root, selector) {
  if (page.hasStandIns) findFirst(root, selector);
  return select(tree.selectAll, root, selector);
}

/**
 * @param {Node} root
 * @param {string} selector
 */
function findLive(root, selector) {
  if (page.hasStandIns) findFirst(root, selector);
  return collection(() => tree.selectAll(root, selector));
}

/**
 * Finds a short selector whose first match is the target.
 * @param {Node | null} target
 * @returns {string}
 */
function selectorOf(target) {
  const document = tree.top();
  if (target === document) return 'body';
  if (!isElement(target) || tree.root(target) !== document) return '';
  const [id, classes, parent] = [tree.attribute(target, 'id'), tree.attribute(target, 'class')?.match(/\S+/g) ?? [], tree.parent(target)];
  const names = [...(id ? [`#${escapeName(id)}`] : []), ...classes.map((name) => `.${escapeName(name)}`), escapeName(target.localName)];
  const position = () => tree.children(parent ?? document).filter(isElement).indexOf(target) + 1;
  return names.find((selector) => tree.selectFirst(document, selector) === target) ?? `${selectorOf(parent)} > ${names.at(-1)}:nth-child(${position()})`;
}

module.exports = { select, escapeName, findById, findFirst, findAll, findLive, selectorOf };
