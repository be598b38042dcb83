// Completes the process object, which starts with only nextTick and exit.
const EventEmitter = require('modules/events');
const { process } = require('native/globals');
const { entryPath, tick, environment } = require('native/loop');

const { release, v8Release, libuvRelease } = host.rules;
const execPath = '/usr/local/bin/node';
const megabyte = 2 ** 20;

/** Defines a property whose value is made when it is first read. @param {string} name @param {() => unknown} make */
function lazily(name, make) {
  /** @param {unknown} value */
  const set = (value) => (Object.defineProperty(process, name, { value, writable: true, configurable: true, enumerable: true }), value);
  Object.defineProperty(process, name, { get: () => set(make()), set, configurable: true, enumerable: true });
}

/** @template Value @param {string} name @param {Value} value */
const invented = (name, value) => (host.assume('node.invented-value', { name: `process.${name}` }), value);

/** @param {string | symbol} name */
function noteRead(name) {
  if (typeof name === 'string' && !(name in environment)) host.assume('node.environment-is-empty');
}

const env = new Proxy(environment, {
  get: (target, name) => (noteRead(name), target[name]),
  has: (target, name) => (noteRead(name), name in target),
  ownKeys: (target) => (host.assume('node.environment-is-empty'), Reflect.ownKeys(target)),
  set: (target, name, value) => Reflect.set(target, name, String(value)),
});

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const nanoseconds = Math.round(host.now() * 1e6) - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(host.now() * 1e6));

const memoryUsage = () =>
  invented('memoryUsage()', { rss: 44 * megabyte, heapTotal: 6 * megabyte, heapUsed: 4 * megabyte, external: megabyte, arrayBuffers: 2 ** 14 });
memoryUsage.rss = () => memoryUsage().rss;

/** @param {string | Error} warning @param {string | Record<string, unknown>} [type] @param {unknown} [code] */
function emitWarning(warning, type, code) {
  if (typeof warning === 'string') {
    /** @type {Record<string, unknown>} */
    const options = typeof type === 'object' ? type : { type, code };
    warning = Object.assign(new Error(warning), { name: typeof options.type === 'string' ? options.type : 'Warning' });
    for (const name of ['code', 'detail']) if (typeof options[name] === 'string') Reflect.set(warning, name, options[name]);
  } else if (!(warning instanceof Error)) {
    throw require('internal/errors').invalidType('warning', 'of type string or an instance of Error', warning);
  }
  if (warning.name === 'DeprecationWarning' && process.noDeprecation) return;
  tick('process.emitWarning', () => process.emit('warning', warning));
}

Object.setPrototypeOf(process, host.guard(Object.create(EventEmitter.prototype), 'process', 'process'));
EventEmitter.call(process);
Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
Object.assign(process, {
  title: 'node',
  version: `v${release}`,
  versions: { node: release, v8: v8Release, uv: libuvRelease },
  release: { name: 'node' },
  argv0: 'node',
  execArgv: [],
  domain: null,
  env,
  hrtime,
  memoryUsage,
  emitWarning,
  uptime: () => host.now() / 1000,
  cwd: () => (host.assume('node.working-directory'), entryPath.slice(0, entryPath.lastIndexOf('/')) || '/'),
  /** @param {{user: number}} [since] */
  cpuUsage: (since) => invented('cpuUsage()', { user: Math.round(host.now() * 1000) - (since?.user ?? 0), system: 0 }),
});
lazily('argv', () => (host.assume('node.no-arguments'), [execPath, entryPath]));
lazily('platform', () => (host.assume('node.system-is-linux'), 'linux'));
for (const [name, value] of Object.entries({ arch: 'x64', pid: 4242, ppid: 4241, execPath })) lazily(name, () => invented(name, value));
lazily('stdout', () => require('internal/stdio').output('stdout'));
lazily('stderr', () => require('internal/stdio').output('stderr'));
lazily('stdin', () => require('internal/stdio').input());

module.exports = process;
