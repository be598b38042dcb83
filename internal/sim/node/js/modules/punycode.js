const { toPunycode, fromPunycode } = require('native/bytes');

/** Leaves the name in a mail address alone. @param {(domain: string) => string} convert */
const onDomain = (convert) => (/** @type {string} */ text) => text.replace(/[^@]+$/, (domain) => convert(domain.replace(/[\u3002\uff0e\uff61]/g, '.')));

const ucs2 = {
  decode: (/** @type {string} */ text) => Array.from(text, (character) => character.codePointAt(0)),
  encode: (/** @type {number[]} */ points) => String.fromCodePoint(...points),
};

module.exports = host.guard({ toASCII: onDomain(toPunycode), toUnicode: onDomain(fromPunycode), ucs2, version: '2.1.0' }, 'punycode', 'punycode');
