// url.parse, format and resolve, which are older than the URL standard and follow rules of their own.
const { checkType } = require('internal/errors');
const { URL } = require('url');

/** @typedef {{[Part in 'protocol' | 'auth' | 'host' | 'port' | 'hostname' | 'hash' | 'search' | 'pathname']?: string | null} & {slashes?: boolean | null, query?: unknown}} Parts */

const partNames = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href'];
const slashedProtocol = /^(https?|wss?|ftp|gopher|file):$/;
const outline = /^([a-z][a-z\d+.-]*:)?(?:(\/\/)(?:([^/?#]*)@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d*))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const outlineOfPath = /^([^?#]*)(\?[^#]*)?(#.*)?$/s;

class Url {
  constructor() {
    for (const part of partNames) Reflect.set(this, part, null);
  }

  format() {
    return format(/** @type {Parts} */ (this));
  }
}
host.guard(Url.prototype, 'url.Url', 'url.Url');

/** A backslash is a slash up to the query. @param {string} text */
const escaped = (text) => text.trim().replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/'))
  .replace(/[\t\n\r "'<>\\^`{|}]/g, (mark) => (mark === "'" ? '%27' : encodeURIComponent(mark)));

/** @param {string} text */
function parse(text, parsesQuery = false, slashesDenoteHost = false) {
  checkType(text, 'string', 'url');
  const whole = escaped(text);
  const isPath = !slashesDenoteHost && whole.startsWith('//') && !/^\/\/[^@/]+@[^@/]/.test(whole);
  const found = (isPath ? outlineOfPath : outline).exec(whole) ?? [];
  const [, scheme, slashes, auth, name, port] = isPath ? [] : found;
  const [given, search = null, hash = null] = found.slice(-3);
  if (scheme && !slashes) host.stop('node.url-scheme', { protocol: scheme });
  const protocol = scheme?.toLowerCase() ?? null;
  const hostname = name && /[^ -~]/.test(name) ? new URL(`ws://${name}`).hostname : name?.toLowerCase();
  const pathname = given || (hostname && slashedProtocol.test(`${protocol}`) ? '/' : null);
  const url = Object.assign(new Url(), {
    protocol,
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

/** @param {Parts | string} url @param {unknown} [options] @returns {string} */
function format(url, options) {
  if (options) host.stop('node.url-format-options');
  if (url instanceof URL) return url.href;
  if (typeof url === 'string') return parse(url).href;
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const server = url.host || (url.hostname ? url.hostname.replace(/^(?!\[).*:.*/, '[$&]') + startingWith(':', url.port && `${url.port}`) : '');
  const hasSlashes = url.slashes || (server && slashedProtocol.test(protocol));
  const auth = url.auth && server ? `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@` : '';
  const pathname = startingWith(hasSlashes ? '/' : '', url.pathname?.replace(/[?#]/g, encodeURIComponent));
  const search = url.search || (typeof url.query === 'object' && url.query ? require('modules/querystring').stringify(url.query) : '');
  return protocol + (hasSlashes || protocol === 'file:' ? '//' : '') + auth + server + pathname +
    startingWith('?', search.replaceAll('#', '%23')) + startingWith('#', url.hash);
}

/** A relative path keeps each `..` that leads out of it. @param {string} pathname */
function withoutDots(pathname) {
  const root = pathname.startsWith('/') ? '/' : '';
  const segments = pathname.slice(root.length).split('/');
  /** @type {string[]} */
  const kept = [];
  for (const segment of segments) {
    if (segment === '..' && (root || (kept.at(-1) ?? '..') !== '..')) kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  if (/(^|\/)\.\.?$/.test(pathname) && kept.at(-1) !== '..') kept.push('');
  return root + kept.join('/');
}

/** @param {string} from @param {string} to */
function resolve(from, to) {
  const base = parse(from, false, true);
  const [, scheme, slashes] = outline.exec(to) ?? [];
  if (scheme && !slashes && scheme !== base.protocol && !slashedProtocol.test(scheme)) return to;
  const target = parse(to, false, true);
  if ((target.protocol ?? base.protocol) !== base.protocol) return target.href;
  if (target.slashes) {
    const { protocol } = base;
    const pathname = target.pathname ?? (slashedProtocol.test(`${protocol}`) ? '/' : '');
    return format({ ...target, protocol, auth: target.auth ?? (target.host === base.host ? base.auth : null), pathname: target.protocol ? withoutDots(pathname) : pathname });
  }
  if (!target.pathname) return format({ ...base, search: target.search ?? base.search, hash: target.hash });
  const folder = target.pathname.startsWith('/') ? '' : (base.pathname ?? (base.slashes ? '/' : '')).replace(/[^/]*$/, '');
  return format({ ...base, pathname: withoutDots(folder + target.pathname), search: target.search, hash: target.hash });
}

module.exports = { Url, format, parse, resolve };
