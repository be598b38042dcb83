const { moveFocus, takesFocus } = require('dom/focus');
const { setAttribute } = require('dom/mutation');
const { findById } = require('dom/selectors');
const { isElement, pathOf, stateOf } = require('dom/state');
const { wouldFire } = require('dom/unfired');
const tree = require('native/tree');

/**
 * Brings the element that a fragment names into view, which also moves the focus.
 * @param {string} fragment
 * @param {import('dom/types').Send} send
 */
function reveal(fragment, send) {
  const document = tree.top();
  const target = findById(document, require('encoding').percentDecode(fragment));
  if (!target) return;
  for (const around of pathOf(target).filter(isElement)) {
    if (around !== target && tree.matches(around, 'details:not([open])')) setAttribute(around, 'open', '');
    if (tree.matches(around, '[hidden=until-found]')) wouldFire(around, ['beforematch']);
  }
  stateOf(document).scrolled = null;
  wouldFire(document, ['scroll', 'scrollend'], { sparesPackages: true });
  moveFocus(document, takesFocus(target) ? target : null, send);
}

module.exports = { reveal };
