const { isUserAsking } = require('internal/setting');

/** @template Value @param {string} name @param {Value} value */
const invented = (name, value) => (isUserAsking() && host.assume('node.invented-value', { name: `navigator.${name}` }), value);

class Navigator {
  get userAgent() {
    return `Node.js/${parseInt(host.rules.release)}`;
  }

  get hardwareConcurrency() {
    return invented('hardwareConcurrency', 4);
  }

  get language() {
    return invented('language', 'en-US');
  }

  get languages() {
    return invented('languages', ['en-US']);
  }

  get platform() {
    return invented('platform', 'Linux x86_64');
  }
}
host.guard(Navigator.prototype, 'Navigator', 'navigator');

module.exports = { Navigator, navigator: new Navigator() };
