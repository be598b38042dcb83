const { statusText } = require('native/http');
const { Agent, ClientRequest, globalAgent } = require('http/client');
const { IncomingMessage, OutgoingMessage } = require('http/messages');
const { Server, ServerResponse } = require('http/server');

// Loading it.
host.spend(1, 10);

module.exports = host.guard({
  Agent, ClientRequest, IncomingMessage, OutgoingMessage, Server, ServerResponse, globalAgent,
  STATUS_CODES: statusText,
  createServer: (/** @type {unknown[]} */ ...parameters) => new Server(...parameters),
  request: (/** @type {unknown[]} */ ...parameters) => new ClientRequest(...parameters),
  get: (/** @type {unknown[]} */ ...parameters) => new ClientRequest(...parameters).end(),
}, 'http', 'http');
