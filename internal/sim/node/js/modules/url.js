const { checkType, coded, invalidType } = require('internal/errors');
const { URLSearchParams } = require('search-params');
const { URL } = require('url');

/** @param {unknown} url */
function fileURLToPath(url) {
  const address = typeof url === 'string' ? new URL(url) : url;
  if (!(address instanceof URL)) throw invalidType('path', 'of type string or an instance of URL', url);
  if (address.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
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

const legacyParts = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href'];

/** What the older url.parse returns. */
class Url {
  constructor() {
    for (const part of legacyParts) Reflect.set(this, part, null);
  }

  format() {
    return format(/** @type {Parts} */ (this));
  }
}
host.guard(Url.prototype, 'url.Url', 'url.Url');

/** @param {string} text */
function parse(text, parsesQuery = false) {
  checkType(text, 'string', 'url');
  const found = /^(?:([a-z][a-z\d+.-]*:)(?:(\/\/)(?:([^/?#]*)@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d*))?)?)?([^?#]*)(\?[^#]*)?(#.*)?$/i
    .exec(text.trim().replace(/[\s"'<>^`{|}]/g, (mark) => (mark === "'" ? '%27' : encodeURIComponent(mark))));
  const [, protocol, slashes, auth, name, port, given, search = null, hash = null] = found ?? [];
  if (protocol && !slashes) host.stop('node.url-scheme', { protocol });
  const hostname = name?.toLowerCase();
  const pathname = given || (slashes ? '/' : null);
  const url = Object.assign(new Url(), {
    protocol: protocol?.toLowerCase() ?? null,
    slashes: slashes ? true : null,
    auth: auth ? decodeURIComponent(auth) : null,
    host: port ? `${hostname}:${port}` : (hostname ?? null),
    port: port || null,
    hostname: hostname?.replace(/^\[|\]$/g, '') ?? null,
    hash,
    search,
    query: parsesQuery ? require('modules/querystring').parse(search?.slice(1)) : (search?.slice(1) ?? null),
    pathname,
    path: (pathname ?? '') + (search ?? '') || null,
  });
  return Object.assign(url, { href: format(url) });
}

/** @param {string} mark @param {string | null | undefined} text */
const startingWith = (mark, text) => (!text || text.startsWith(mark) ? (text ?? '') : mark + text);

/** @typedef {{[Part in 'protocol' | 'auth' | 'host' | 'port' | 'hostname' | 'hash' | 'search' | 'pathname']?: string | null} & {slashes?: boolean | null, query?: unknown}} Parts */

/** @param {Parts | string} url @param {unknown} [options] @returns {string} */
function format(url, options) {
  if (options) host.stop('node.url-format-options');
  if (url instanceof URL) return url.href;
  if (typeof url === 'string') return parse(url).href;
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const server = url.host ?? (url.hostname ? url.hostname + startingWith(':', url.port && `${url.port}`) : '');
  const hasSlashes = url.slashes || protocol === 'file:' || (server && /^(https?|wss?|ftp):$/.test(protocol));
  const auth = url.auth && server ? `${encodeURIComponent(url.auth).replace('%3A', ':')}@` : '';
  const search = url.search || (typeof url.query === 'object' && url.query ? require('modules/querystring').stringify(url.query) : '');
  return protocol + (hasSlashes ? '//' : '') + auth + server + startingWith(hasSlashes ? '/' : '', url.pathname) + startingWith('?', search) + startingWith('#', url.hash);
}

/** @param {string} from @param {string} to */
function resolve(from, to) {
  const placeholder = 'relative://';
  const { href } = new URL(to, new URL(from, `${placeholder}/`));
  return href.startsWith(placeholder) ? href.slice(placeholder.length + Number(!from.startsWith('/') && !to.startsWith('/'))) : href;
}

/** @param {string} domain */
const domainToASCII = (domain) => (URL.canParse(`ws://${domain}`) ? new URL(`ws://${domain}`).hostname : '');

/** @param {string} domain */
const domainToUnicode = (domain) => require('modules/punycode').toUnicode(domainToASCII(domain));

module.exports = host.guard({ URL, URLSearchParams, Url, domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, urlToHttpOptions, parse, format, resolve }, 'url', 'url');
