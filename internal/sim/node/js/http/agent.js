// An agent lends sockets to requests, and keeps them for the next. Packages extend it, so its steps
// are the methods that Node's has.
const EventEmitter = require('modules/events');
const net = require('modules/net');
const callable = require('internal/callable');

/** The options with which each waiting request was made. @type {WeakMap<object, Http.RequestOptions>} */
const optionsOfWaiting = new WeakMap();

/** @template Item @param {Record<string, Item[] | undefined>} lists @param {string} name @param {Item | undefined} item */
function remove(lists, name, item) {
  lists[name] = lists[name]?.filter((other) => other !== item);
  if (!lists[name]?.length) delete lists[name];
  return item;
}

/** Gives a socket that a request has done with to the next, or keeps or closes it. @param {Http.Agent} agent @param {Net.Socket} socket @param {Http.RequestOptions} options */
function takeBack(agent, socket, options) {
  if (!socket.writable) return void socket.destroy();
  const name = agent.getName(options);
  const next = remove(agent.requests, name, agent.requests[name]?.[0]);
  if (next) return next.onSocket(socket);
  const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive && (agent.freeSockets[name]?.length ?? 0) < agent.maxFreeSockets;
  if (!isWanted || !agent.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  remove(agent.sockets, name, socket);
  return void (agent.freeSockets[name] ??= []).push(socket);
}

/** @param {Http.Agent} agent @param {Net.Socket} socket @param {Http.RequestOptions} options */
function watch(agent, socket, options) {
  const listeners = Object.entries({
    error() {},
    free: () => agent.emit('free', socket, options),
    close: () => agent.removeSocket(socket, options),
    timeout: () => agent.freeSockets[agent.getName(options)]?.includes(socket) && socket.destroy(),
    agentRemove() {
      agent.removeSocket(socket, options);
      for (const [name, listener] of listeners) socket.removeListener(name, listener);
    },
  });
  for (const [name, listener] of listeners) socket.on(name, listener);
}

const Agent = callable(class Agent extends /** @type {Callable<Http.Agent>} */ (/** @type {Callable<Events.Emitter>} */ (EventEmitter)) {
  /** @param {Http.Agent} self @param {Http.AgentOptions} [options] */
  static setUp(self, options) {
    EventEmitter.call(self);
    if (Number.isFinite(options?.maxTotalSockets)) host.stop('node.option', { api: 'http.Agent', option: 'maxTotalSockets' });
    Object.assign(self, { options: { ...options }, defaultPort: 80, protocol: 'http:', keepAlive: Boolean(options?.keepAlive) });
    Object.assign(self, { maxSockets: options?.maxSockets || Infinity, maxFreeSockets: options?.maxFreeSockets || 256 });
    Object.assign(self, { sockets: Object.create(null), freeSockets: Object.create(null), requests: Object.create(null) });
    self.on('free', (/** @type {Net.Socket} */ socket, /** @type {Http.RequestOptions} */ place) => takeBack(self, socket, place));
  }

  /** @param {Http.RequestOptions} [options] */
  getName(options) {
    return `${options?.host || 'localhost'}:${options?.port ?? ''}:`;
  }

  /** @param {Http.Request} request @param {Http.RequestOptions} given */
  addRequest(request, given) {
    const options = { ...given, ...this.options };
    const name = this.getName(options);
    const free = this.freeSockets[name]?.filter((socket) => !socket.destroyed).at(this.options.scheduling === 'fifo' ? 0 : -1);
    if (free) {
      remove(this.freeSockets, name, free);
      this.reuseSocket(free, request);
      (this.sockets[name] ??= []).push(free);
      request.onSocket(free);
    } else if ((this.sockets[name]?.length ?? 0) < this.maxSockets) {
      this.createSocket(request, options, (error, socket) => request.onSocket(socket, error));
    } else {
      optionsOfWaiting.set(request, options);
      (this.requests[name] ??= []).push(request);
    }
  }

  /** @param {Http.Request} _request @param {Http.RequestOptions} options @param {Http.Connected} callback */
  createSocket(_request, options, callback) {
    let isDone = false;
    /** @type {Http.Connected} */
    const adopt = (error, socket) => {
      if (isDone) return;
      isDone = true;
      if (socket) {
        (this.sockets[this.getName(options)] ??= []).push(socket);
        watch(this, socket, options);
      }
      callback(error, socket);
    };
    const socket = this.createConnection(options, adopt);
    if (socket) adopt(null, socket);
  }

  /** @param {Http.RequestOptions} options @param {Http.Connected} _callback */
  createConnection({ host, port, timeout, lookup }, _callback) {
    return net.connect({ host, port, timeout, lookup });
  }

  /** @param {Net.Socket} socket @param {Http.RequestOptions} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    const next = remove(this.requests, name, this.requests[name]?.[0]);
    if (next) this.createSocket(next, optionsOfWaiting.get(next) ?? options, (error, made) => next.onSocket(made, error));
  }

  /** A free socket is closed a second before the server would close it. @param {Net.Socket} socket */
  keepSocketAlive(socket) {
    const hint = /** @type {Http.Request} */ (socket._httpMessage).res?.headers['keep-alive'] ?? '';
    const idleTime = Number(/timeout=(\d+)/.exec(hint)?.[1] ?? Infinity) * 1000 - 1000;
    if (idleTime > 0) socket.unref().setTimeout(Math.min(idleTime, this.options.timeout ?? 0));
    return idleTime > 0;
  }

  /** @param {Net.Socket} socket @param {Http.Request} request */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref();
  }

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket?.destroy();
  }
});

module.exports = { Agent, defaults: { globalAgent: new Agent({ keepAlive: true, timeout: 5000 }) } };
