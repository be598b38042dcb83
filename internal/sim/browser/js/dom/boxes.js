// What can be said of an element's box without layout: what its markup and inline style say.

const { inlineStyle } = require('dom/attribute-views');
const { isConnected, isElement, pathOf } = require('dom/state');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */

/**
 * Says whether a style sheet could set a property. CSS is not applied, and a linked sheet is not read.
 * @param {Node} document
 * @param {RegExp} declaration
 */
function couldBeStyled(document, declaration) {
  return tree.selectAll(document, 'style, link[rel=stylesheet]').some((sheet) => sheet.localName === 'link' || declaration.test(tree.text(sheet)));
}

/** @param {Element} element */
function hasBox(element) {
  return isConnected(element) && !pathOf(element).filter(isElement).some((each) => {
    const display = inlineStyle(each).get('display');
    return display ? display === 'none' : tree.matches(each, 'head, [hidden], dialog:not([open]), details:not([open]) > :not(summary)');
  });
}

/**
 * Gives a length that the inline style fixes in pixels.
 * @param {Element} element
 * @param {string} property
 */
function fixedLength(element, property) {
  const value = inlineStyle(element).get(property) ?? '';
  return /^[\d.]+px$|^0$/.test(value) ? parseFloat(value) : undefined;
}

module.exports = { couldBeStyled, hasBox, fixedLength };
