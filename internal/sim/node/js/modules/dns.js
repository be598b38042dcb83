// Only the machine's own name can be looked up.
const { lookUp } = require('net/loopback');
const { checkCallback } = require('internal/errors');

/** @typedef {number | {all?: boolean, family?: number | string} | undefined} Options */

/** @param {string} name @param {Options} options @param {Function} callback */
function find(name, options, callback) {
  const { all, family: wanted } = typeof options === 'object' ? options : { all: false, family: options };
  if (wanted === 6 || wanted === 'IPv6') host.stop('node.option', { api: 'dns.lookup', option: 'family' });
  lookUp(name, (address) => {
    const family = address.includes(':') ? 6 : 4;
    if (address !== name && require('internal/setting').isUserAsking()) host.assume('node.localhost');
    if (all) callback(null, [{ address, family }]);
    else callback(null, address, family);
  });
}

/** @param {string} name @param {Options | Function} options @param {Function} [callback] */
function lookup(name, options, callback) {
  if (typeof options === 'function') return lookup(name, undefined, options);
  checkCallback(callback, 'callback');
  return find(name, options, /** @type {Function} */ (callback));
}

const promises = host.guard({
  /** @param {string} name @param {Options} [options] */
  lookup: (name, options) => new Promise((resolve) => {
    find(name, options, (/** @type {null} */ _, /** @type {unknown} */ address, /** @type {number} */ family) => resolve(family ? { address, family } : address));
  }),
}, 'dns/promises', 'dns.promises');
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookup });

// With one address, the order of results cannot matter.
module.exports = host.guard({ lookup, promises, setDefaultResultOrder() {}, ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 }, 'dns', 'dns');
