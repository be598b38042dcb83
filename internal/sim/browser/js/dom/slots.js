// The slotchange event. It shares its microtask with the mutation observers, and follows them.

const { watchers } = require('dom/mutation');
const { afterDelivery } = require('dom/mutation-observer');
const { assignedTo } = require('dom/shadow');
const { stateOf, isElement } = require('dom/state');
const { Event, sendNow } = require('event-target');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */

/** @type {Set<Node>} */
const signalled = new Set();

/** @param {Node} slot */
function signal(slot) {
  if (signalled.has(slot)) return;
  signalled.add(slot);
  afterDelivery(() => sendNow(slot, new Event('slotchange', { bubbles: true })), () => signalled.delete(slot));
}

/**
 * Signals each slot that shows other nodes than it did, those that have left the root too.
 * @param {Node} root
 */
function reassign(root) {
  const before = stateOf(root).assignments ?? new Map();
  /** @type {Map<Node, Node[]>} */
  const after = (stateOf(root).assignments = new Map(tree.selectAll(root, 'slot').map((slot) => [slot, assignedTo(slot)])));
  const loses = (/** @type {Node} */ slot) => Number((after.get(slot)?.length ?? 0) < (before.get(slot)?.length ?? 0));
  // A node leaves one slot before it enters another.
  for (const slot of [...new Set([...before.keys(), ...after.keys()])].sort((one, other) => loses(other) - loses(one))) {
    const [old, current] = [before.get(slot) ?? [], after.get(slot) ?? []];
    if (old.length !== current.length || current.some((node, index) => node !== old[index])) signal(slot);
  }
}

watchers.push({
  changed(type, target, { attributeName }) {
    const [isChildList, root] = [type === 'childList', tree.root(target)];
    const owner = isChildList ? target : attributeName === 'slot' && tree.parent(target);
    const ownRoot = owner && stateOf(owner).shadowRoot;
    if (ownRoot) reassign(ownRoot);
    if (!tree.host(root) || !(isChildList || attributeName === 'name')) return;
    reassign(root);
    // A slot with nothing assigned shows its own children.
    if (isChildList && isElement(target) && target.localName === 'slot' && assignedTo(target).length === 0) signal(target);
  },
});
