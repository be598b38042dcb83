// Between nodes and markup, as the HTML standard has it.

const { noteMade } = require('dom/mutation');
const { types, isElement } = require('dom/state');
const loading = require('native/loading');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */

const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const rawTextElements = /^(script|style|xmp|iframe|noembed|noframes|noscript)$/;

/** @type {Record<string, string>} */
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

/** @param {string} character */
const escape = (character) => entities[character];

/**
 * Parses markup as the content of an element. Its scripts will never run.
 * @param {Node} context
 * @param {unknown} markup
 */
function parse(context, markup) {
  const fragment = tree.parse(isElement(context) ? context : tree.create(types.ELEMENT, 'body', ''), markup === null ? '' : `${markup}`);
  tree.selectAll(fragment, 'script').forEach(loading.markStarted);
  if (tree.data(context) !== 'template') noteMade(fragment);
  return fragment;
}

/** @param {Node} element */
function startTag(element) {
  const attributes = tree.attributeNames(element).map((name) => ` ${name}="${tree.attribute(element, name)?.replace(/[&<>"\u00a0]/g, escape)}"`);
  return `<${tree.data(element)}${attributes.join('')}>`;
}

/**
 * @param {Node} node
 * @returns {string}
 */
function innerMarkup(node) {
  return tree.children(tree.data(node) === 'template' ? tree.content(node) : node).map(outerMarkup).join('');
}

/** @param {Node} node */
function outerMarkup(node) {
  const [data, parent] = [tree.data(node), tree.parent(node)];
  if (node.nodeType === types.COMMENT) return `<!--${data}-->`;
  if (node.nodeType === types.ELEMENT) return voidElements.test(data) ? startTag(node) : `${startTag(node)}${innerMarkup(node)}</${data}>`;
  return parent && rawTextElements.test(tree.data(parent)) ? data : data.replace(/[&<>\u00a0]/g, escape);
}

module.exports = { parse, startTag, innerMarkup, outerMarkup };
