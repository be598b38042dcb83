// location and navigator. Nobody knows where the page will be served, so reading that is an assumption.

const { origin } = require('native/global');
const { url } = require('native/page');

const parts = { href: url, origin, protocol: 'http:', host: 'localhost', hostname: 'localhost', port: '', pathname: url.slice(origin.length), search: '', hash: '' };

const navigate = () => host.unmodelled('navigation');

/** @type {{href?: string}} */
const location = Object.create({ assign: navigate, replace: navigate, reload: navigate, toString: () => location.href, [Symbol.toStringTag]: 'Location' });

for (const [name, value] of Object.entries(parts)) {
  Object.defineProperty(location, name, {
    enumerable: true,
    get() {
      host.assume(`The page's address is ${url}.`);
      return value;
    },
    set: navigate,
  });
}

const navigator = host.guard({
  onLine: true,
  cookieEnabled: true,
  get userAgent() {
    host.assume('The browser is Chrome 156 on Linux.');
    return 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';
  },
  [Symbol.toStringTag]: 'Navigator',
}, 'Navigator', 'navigator');

module.exports = { location, navigator };
