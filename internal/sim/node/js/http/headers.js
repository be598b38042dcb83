// Header fields: checking, reading and writing them.
const { coded } = require('internal/errors');

/** Of these, a message keeps only the first. */
const singular = ['age', 'authorization', 'content-length', 'content-type', 'etag', 'expires', 'from', 'host', 'if-modified-since', 'if-unmodified-since',
  'last-modified', 'location', 'max-forwards', 'proxy-authorization', 'referer', 'retry-after', 'server', 'user-agent'];

/** @param {unknown} name */
function validateHeaderName(name, label = 'Header name') {
  if (typeof name !== 'string' || !/^[\w^`!#$%&'*+.|~-]+$/.test(name)) throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  if (/[^\t\x20-\x7e\x80-\xff]/.test(`${value}`)) throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
}

/** Takes an object, a list of pairs, or names and values in turn. @param {unknown} given @returns {[string, Http.Value][]} */
function pairsOf(given) {
  if (!Array.isArray(given)) return Object.entries(given ?? {});
  return Array.isArray(given[0]) ? given : given.flatMap((name, index) => (index % 2 === 0 ? [[name, given[index + 1]]] : []));
}

/** Gives each lower-case name its values. @param {string[]} raw */
function distinct(raw) {
  /** @type {Record<string, string[]>} */
  const lists = Object.create(null);
  for (const [name, value] of pairsOf(raw)) (lists[name.toLowerCase()] ??= []).push(`${value}`);
  return lists;
}

/** Gives each lower-case name one value, as `headers` has them. @param {string[]} raw */
const joined = (raw) => /** @type {Http.Headers} */ (Object.fromEntries(Object.entries(distinct(raw)).map(([name, values]) => {
  if (name === 'set-cookie') return [name, values];
  return [name, singular.includes(name) ? values[0] : values.join(name === 'cookie' ? '; ' : ', ')];
})));

/** @param {[string, Http.Value][]} fields */
const linesOf = (fields) => fields.flatMap(([name, value]) => [value].flat().map((one) => `${name}: ${one}\r\n`)).join('');

module.exports = { distinct, joined, linesOf, pairsOf, validateHeaderName, validateHeaderValue };
