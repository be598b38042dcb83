const page = require('native/page');

const navigator = host.guard({
  onLine: true,
  cookieEnabled: true,
  get userAgent() {
    // A package asks in order to tell browsers apart, and this one is Chromium.
    if (!page.isPackageCalling()) host.assume('browser.user-agent', { release: host.rules.release });
    return `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${host.rules.release}.0.0.0 Safari/537.36`;
  },
  [Symbol.toStringTag]: 'Navigator',
}, 'Navigator', 'navigator');

module.exports = { navigator };
