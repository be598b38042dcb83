// How shadow roots change the way of an event.

const { isElement, pathOf, stateOf } = require('dom/state');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */

/**
 * Gives the slot that shows a child of a shadow host.
 * @param {Node} node
 */
function slotOf(node) {
  const parent = tree.parent(node);
  const root = parent && stateOf(parent).shadowRoot;
  const name = (isElement(node) && tree.attribute(node, 'slot')) || '';
  return root ? tree.selectAll(root, 'slot').find((slot) => (tree.attribute(slot, 'name') ?? '') === name) : undefined;
}

/** @param {Node} slot */
function assignedTo(slot) {
  const owner = tree.host(tree.root(slot));
  return owner ? tree.children(owner).filter((child) => slotOf(child) === slot) : [];
}

/**
 * Gives the node that stands for a target when it is seen from outside its shadow root.
 * @param {Node} target
 * @param {object} viewer
 */
function retarget(target, viewer) {
  const around = tree.isNode(viewer) ? pathOf(viewer) : [];
  for (let owner = tree.host(tree.root(target)); owner && !around.includes(tree.root(target)); owner = tree.host(tree.root(target))) target = owner;
  return target;
}

module.exports = { slotOf, assignedTo, retarget };
