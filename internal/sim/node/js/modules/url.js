const { checkType, coded, invalidType } = require('internal/errors');
const { Url, format, parse, resolve } = require('internal/legacy-url');
const { URLSearchParams } = require('search-params');
const { URL } = require('url');

/** @param {unknown} url */
function fileURLToPath(url) {
  const address = typeof url === 'string' ? new URL(url) : url;
  if (!(address instanceof URL)) throw invalidType('path', 'of type string or an instance of URL', url);
  if (address.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (address.hostname) throw coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  if (/%2f/i.test(address.pathname)) throw coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  return decodeURIComponent(address.pathname);
}

/** @param {string} file */
function pathToFileURL(file) {
  checkType(file, 'string', 'path');
  const absolute = require('modules/path').resolve(file).replace(/\/?$/, file.endsWith('/') ? '/' : '');
  return Object.assign(new URL('file://'), { pathname: absolute.replace(/[%\\\t\n\r]/g, encodeURIComponent) });
}

/** @param {InstanceType<typeof URL>} url */
function urlToHttpOptions({ protocol, hostname, hash, search, pathname, href, port, username, password }) {
  return {
    __proto__: null, protocol, hostname: hostname.replace(/^\[|\]$/g, ''), hash, search, pathname, path: pathname + search, href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

/** @param {string} domain */
const domainToASCII = (domain) => (URL.canParse(`ws://${domain}`) ? new URL(`ws://${domain}`).hostname : '');

/** @param {string} domain */
const domainToUnicode = (domain) => require('modules/punycode').toUnicode(domainToASCII(domain));

module.exports = host.guard({ URL, URLSearchParams, Url, domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, urlToHttpOptions, parse, format, resolve }, 'url', 'url');
