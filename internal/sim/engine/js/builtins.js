// Helps the language's own classes that are written here look the part.

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, unknown>}
 */
function isObject(value) {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/**
 * Defines a property that enumeration skips.
 * @param {object} holder
 * @param {PropertyKey} key
 * @param {unknown} value
 */
function hide(holder, key, value) {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: false, configurable: true });
}

/**
 * @param {object} holder
 * @param {string} value
 */
function tag(holder, value) {
  Object.defineProperty(holder, Symbol.toStringTag, { value, configurable: true });
}

/**
 * Reads a property of any value but null and undefined.
 * @param {unknown} value
 * @param {PropertyKey} key
 */
function read(value, key) {
  return /** @type {Record<PropertyKey, unknown>} */ (value)[key];
}

module.exports = { isObject, hide, tag, read };
