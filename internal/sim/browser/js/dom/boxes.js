// What can be said of an element's box without layout: what its markup and inline style say.

const { inlineStyle } = require('dom/attribute-views');
const { elementsIn, isConnected, isElement, pathOf } = require('dom/state');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */

const inventedLength = 100;

/**
 * The text of each constructed style sheet. Any of them may have been adopted.
 * @type {Map<object, string>}
 */
const constructedSheets = new Map();

/**
 * Says whether a style sheet could set a property. CSS is not applied, and a linked sheet is not read.
 * @param {Node} document
 * @param {RegExp} declaration
 */
function couldBeStyled(document, declaration) {
  return [...constructedSheets.values()].some((text) => declaration.test(text))
    || elementsIn(document, 'style, link[rel=stylesheet]').some((sheet) => sheet.localName === 'link' || declaration.test(tree.text(sheet)));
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

/**
 * Gives a length that only layout could, as an assumption.
 * @param {number | undefined} fixed
 */
function orInvented(fixed) {
  if (fixed === undefined) host.assume('browser.invented-size', { length: inventedLength });
  return fixed ?? inventedLength;
}

module.exports = { orInvented, constructedSheets, couldBeStyled, hasBox, fixedLength };
