// The HTML standard's serialisation of nodes.

const { types } = require('dom/mutation');
const tree = require('native/tree');

const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const rawTextElements = /^(script|style|xmp|iframe|noembed|noframes|noscript)$/;

/** @type {Record<string, string>} */
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

/** @param {object} element */
function startTag(element) {
  const attributes = tree.attributeNames(element).map((/** @type {string} */ name) =>
    ` ${name}="${tree.attribute(element, name).replace(/[&<>"\u00a0]/g, (/** @type {string} */ character) => entities[character])}"`);
  return `<${tree.data(element)}${attributes.join('')}>`;
}

/**
 * @param {any} node
 * @returns {string}
 */
function innerMarkup(node) {
  return tree.children(node.localName === 'template' ? node.content : node).map(outerMarkup).join('');
}

/** @param {any} node */
function outerMarkup(node) {
  /** @type {string} */
  const data = tree.data(node);
  if (node.nodeType === types.COMMENT) return `<!--${data}-->`;
  if (node.nodeType === types.ELEMENT) return voidElements.test(data) ? startTag(node) : `${startTag(node)}${innerMarkup(node)}</${data}>`;
  return rawTextElements.test(tree.parent(node)?.localName) ? data : data.replace(/[&<>\u00a0]/g, (character) => entities[character]);
}

module.exports = { startTag, innerMarkup, outerMarkup };
