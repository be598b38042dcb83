// TLS is not modelled. Packages make an agent as they load, and that much does no harm.
const callable = require('internal/callable');
const http = require('http/agent');

const Agent = callable(class Agent extends http.Agent {
  /** @param {Http.Agent} self @param {Http.AgentOptions} [options] */
  static setUp(self, options) {
    http.Agent.call(self, options);
    Object.assign(self, { defaultPort: 443, protocol: 'https:' });
  }

  createConnection() {
    return host.unmodelled('tls.connect');
  }
});

module.exports = host.guard({ Agent, globalAgent: new Agent({ keepAlive: true, timeout: 5000 }) }, 'https', 'https');
