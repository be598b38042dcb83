const { Agent, defaults } = require('http/agent');
const { ClientRequest } = require('http/client');
const { validateHeaderName, validateHeaderValue } = require('http/headers');
const { IncomingMessage } = require('http/incoming');
const { OutgoingMessage } = require('http/outgoing');
const { ServerResponse, statusText } = require('http/response');
const { Server } = require('http/server');

// Loading it.
host.spend(1, 10);

const methods = 'ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST ' +
  'PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE';

module.exports = host.guard({
  Agent, ClientRequest, IncomingMessage, OutgoingMessage, Server, ServerResponse, validateHeaderName, validateHeaderValue,
  METHODS: methods.split(' '),
  STATUS_CODES: statusText,
  maxHeaderSize: 16384,
  get globalAgent() {
    return defaults.globalAgent;
  },
  set globalAgent(agent) {
    defaults.globalAgent = agent;
  },
  createServer: (/** @type {Http.ServerOptions} */ options, /** @type {Function} */ listener) => new Server(options, listener),
  request: (/** @type {unknown[]} */ ...parameters) => new ClientRequest(...parameters),
  get: (/** @type {unknown[]} */ ...parameters) => new ClientRequest(...parameters).end(),
}, 'http', 'http');
