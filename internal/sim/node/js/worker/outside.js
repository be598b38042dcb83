// A thread as its parent sees it.
const { environment, hold, submit, tick } = require('native/loop');
const threads = require('native/threads');
const { process } = require('native/globals');
const EventEmitter = require('modules/events');
const { onAsyncDispose } = require('internal/disposal');
const { coded, invalidType } = require('internal/errors');
const { endOf } = require('port-end');
const { Link } = require('thread-link');
const { environmentData, openPorts } = require('worker/ports');

/** @typedef {{eval?: boolean, workerData?: unknown, transferList?: unknown[], env?: object | symbol, argv?: unknown[], stdin?: boolean, stdout?: boolean, stderr?: boolean}} Options */

/** @param {unknown} given */
function fileOf(given) {
  const { URL, fileURLToPath } = require('modules/url');
  if (given instanceof URL) return fileURLToPath(given);
  if (typeof given !== 'string') throw invalidType('filename', 'of type string or an instance of URL', given);
  if (/^\.{0,2}\//.test(given)) return require('modules/path').resolve(given);
  throw coded(TypeError, 'ERR_WORKER_PATH', `The worker script or module filename must be an absolute path or a relative path starting with './' or '../'. Received "${given}"`);
}

/** Gives the module that a data: URL holds. @param {unknown} given */
function moduleIn(given) {
  if (!(given instanceof require('url').URL) || given.protocol !== 'data:') return undefined;
  const comma = given.href.indexOf(',');
  const text = require('encoding').percentDecode(given.href.slice(comma + 1));
  return `${given.href.slice(0, comma).endsWith(';base64') ? require('modules/buffer').Buffer.from(text, 'base64') : text}\nexport {};`;
}

const newOutput = () => new (require('stream/readable').Readable)({ read() {} });

class Worker extends EventEmitter {
  /** @type {threads.Thread | undefined} */
  #thread;
  #ports;
  /** @type {(() => void) | undefined} */
  #release;
  /** The output that the program has asked to read itself. @type {Partial<Record<'stdout' | 'stderr', Streams.Readable>>} */
  #captured = {};
  /** A copy of the output that is printed, if the program has asked for one. @type {Partial<Record<'stdout' | 'stderr', Streams.Readable>>} */
  #copies = {};
  stdin = null;

  /** @param {unknown} source @param {Options} [options] */
  constructor(source, options = {}) {
    super();
    if (options.stdin || typeof options.env === 'symbol') host.stop('node.option', { api: 'Worker', option: options.stdin ? 'stdin' : 'env' });
    const code = options.eval ? `${source}` : moduleIn(source);
    const file = fileOf(code === undefined ? source : './[worker eval]');
    const link = new Link((packet) => this.#thread?.send(packet), true);
    /** @type {(() => void)[]} */
    const afterwards = [];
    const settings = [options.workerData, { ...Object(options.env ?? environment) }, environmentData, [file, ...(options.argv ?? []).map(String)]];
    const setUp = link.pack(settings, options.transferList ?? [], ['Worker'], afterwards);
    host.spend(1, 12);
    this.#thread = threads.start(file, code, setUp, (packet) => link.receive(packet));
    for (const forward of afterwards) forward();
    this.#ports = openPorts(link);
    this.#ports.notices.on('message', (/** @type {import('worker/ports').Notice} */ notice) => this.#take(notice)).unref();
    this.#ports.messages.on('message', (/** @type {unknown} */ message) => this.emit('message', message)).unref();
    for (const name of /** @type {const} */ (['stdout', 'stderr'])) {
      if (options[name]) this.#captured[name] = newOutput();
    }
    this.ref();
    tick('Worker', () => process.emit('worker', this));
  }

  /** @param {import('worker/ports').Notice} notice */
  #take(notice) {
    if (notice[0] === 'online') this.emit('online');
    if (notice[0] === 'error') this.emit('error', notice[1] instanceof Error ? Object.assign(notice[1], notice[2]) : notice[1]);
    if (notice[0] === 'exit') this.#finish(notice[1]);
    if (notice[0] !== 'output') return;
    const [, name, pieces] = notice;
    for (const piece of pieces) {
      if (this.#captured[name]) this.#captured[name].push(piece[0]);
      else require('internal/stdio').writeAt(name, piece);
      this.#copies[name]?.push(piece[0]);
    }
    this.#ports.notices.postMessage(['taken', name]);
  }

  /** What the thread had sent is still delivered. @param {number} code */
  #finish(code) {
    if (!this.#thread) return;
    this.#thread = undefined;
    for (const end of Object.values(this.#ports).map(endOf)) while (end.queue.length > 0) end.deliver();
    for (const stream of Object.values({ ...this.#captured, ...this.#copies })) stream.push(null);
    this.unref();
    this.emit('exit', code);
    this.removeAllListeners();
  }

  get threadId() {
    return this.#thread?.id ?? -1;
  }

  get stdout() {
    return this.#captured.stdout ?? (this.#copies.stdout ??= newOutput().resume());
  }

  get stderr() {
    return this.#captured.stderr ?? (this.#copies.stderr ??= newOutput().resume());
  }

  /** @param {unknown} value @param {unknown[]} [transferred] */
  postMessage(value, transferred) {
    if (this.#thread) this.#ports.messages.postMessage(value, transferred);
  }

  terminate() {
    if (!this.#thread) return Promise.resolve();
    this.ref();
    const state = this.#thread.terminate();
    if (state !== 'over') submit('worker.terminate', () => this.#finish(state === 'running' ? 1 : 0), { least: 1, usual: 2, most: 30 });
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() {
    if (this.#thread) this.#release ??= hold('Worker');
  }

  unref() {
    this.#release?.();
    this.#release = undefined;
  }
}
onAsyncDispose(Worker.prototype, (worker) => worker.terminate());
host.guard(Worker.prototype, 'worker_threads.Worker', 'Worker');

module.exports = { Worker };
