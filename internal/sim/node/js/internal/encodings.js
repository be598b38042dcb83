/** @type {Record<string, string>} */
const aliases = { utf8: 'utf8', 'utf-8': 'utf8', hex: 'hex', base64: 'base64', base64url: 'base64url', ascii: 'ascii', latin1: 'latin1', binary: 'latin1', ucs2: 'utf16le', 'ucs-2': 'utf16le', utf16le: 'utf16le', 'utf-16le': 'utf16le' };
Object.setPrototypeOf(aliases, null);

/** @param {unknown} name */
exports.isEncoding = (name) => typeof name === 'string' && name.toLowerCase() in aliases;

/** Gives an encoding's main name. @param {unknown} name */
exports.encodingOf = (name) => {
  const encoding = aliases[String(name || 'utf8').toLowerCase()];
  if (encoding === undefined) throw require('internal/errors').coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return encoding;
};
