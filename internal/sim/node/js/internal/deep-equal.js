// The comparison behind assert.deepEqual, assert.deepStrictEqual and util.isDeepStrictEqual.

const { kindOf, unbox, enumerableKeys, proxyParts } = require('kinds');

/** @typedef {(left: unknown, right: unknown) => boolean} Comparison */

/** @param {unknown} value @returns {value is object} */
const isObject = (value) => typeof value === 'object' && value !== null;

/** @param {object} object @returns {string} */
function kindBehindProxies(object) {
  const target = proxyParts(object)?.[0];
  return target ? kindBehindProxies(target) : kindOf(object);
}

/** @param {Iterable<unknown>} left @param {Iterable<unknown>} right @param {Comparison} same */
function sameMembers(left, right, same) {
  const unmatched = [...right];
  return [...left].every((item) => {
    const index = unmatched.findIndex((other) => same(item, other));
    return index >= 0 && unmatched.splice(index, 1);
  }) && unmatched.length === 0;
}

/**
 * Compares what objects of one kind hold apart from their enumerable properties.
 * @param {string} kind @param {object} first @param {object} second @param {Comparison} same
 */
function sameContent(kind, first, second, same) {
  // Each case uses only the members of its own kind.
  const [left, right] = /** @type {(ArrayLike<unknown> & Iterable<unknown> & Date & RegExp & ArrayBuffer & Record<PropertyKey, unknown>)[]} */ ([first, second]);
  switch (kind) {
    case 'Array': return left.length === right.length;
    case 'Date': return Object.is(left.getTime(), right.getTime());
    case 'RegExp': return `${left}` === `${right}` && left.lastIndex === right.lastIndex;
    case 'Error': return ['name', 'message', 'cause', 'errors'].every((key) => same(left[key], right[key]));
    case 'ArrayBuffer': case 'DataView': return `${require('encoding').viewOf(left)}` === `${require('encoding').viewOf(right)}`;
    case 'Map': case 'Set': return sameMembers(left, right, same);
    case 'WeakMap': case 'WeakSet': case 'Promise': return false;
    case 'Object': return Reflect.get(first, Symbol.toStringTag) !== 'URL' || left.href === right.href;
    default: return Object.is(unbox(left, kind), unbox(right, kind));
  }
}

/** @param {unknown} first @param {unknown} second @param {boolean} isStrict */
function isDeepEqual(first, second, isStrict) {
  /** The pairs that are being compared. One that comes up again inside itself counts as equal. @type {object[][]} */
  const open = [];
  const keysOf = isStrict ? enumerableKeys : Object.keys;

  /** @type {Comparison} */
  function same(left, right) {
    if (Object.is(left, right)) return true;
    // eslint-disable-next-line eqeqeq
    if (!isObject(left) || !isObject(right)) return !isStrict && !isObject(left) && !isObject(right) && left == right;
    if (open.some((pair) => pair[0] === left && pair[1] === right)) return true;
    const kind = kindBehindProxies(left);
    if (kind !== kindBehindProxies(right) || Reflect.get(left, Symbol.toStringTag) !== Reflect.get(right, Symbol.toStringTag)) return false;
    if (isStrict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    const [keys, otherKeys] = [keysOf(left), new Set(keysOf(right))];
    open.push([left, right]);
    const isSame = keys.length === otherKeys.size && sameContent(kind, left, right, same) &&
      keys.every((key) => otherKeys.has(key) && same(Reflect.get(left, key), Reflect.get(right, key)));
    open.pop();
    return isSame;
  }
  return same(first, second);
}

/** @param {unknown} left @param {unknown} right */
const isDeepStrictEqual = (left, right) => isDeepEqual(left, right, true);

module.exports = { isDeepEqual, isDeepStrictEqual };
