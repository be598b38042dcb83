// Completes the process object, which starts with only nextTick and exit.
const EventEmitter = require('modules/events');
const { process } = require('native/globals');
const { entryPath, tick, environment } = require('native/loop');
const lazily = require('internal/lazily');

const { release, v8Release, libuvRelease } = host.rules;
const execPath = '/usr/local/bin/node';
const megabyte = 2 ** 20;

const processID = 4242;

const isUserAsking = () => require('internal/setting').isUserAsking();
const mayMatter = () => require('internal/setting').mayMatter();

/** @template Value @param {string} name @param {Value} value */
const invented = (name, value) => (mayMatter() && host.assume('node.invented-value', { name: `process.${name}` }), value);

/** Defines a fact about the machine, which the program may overwrite. @param {string} name @param {unknown} value @param {() => void} note */
function defineFact(name, value, note) {
  const set = (/** @type {unknown} */ other) => Object.defineProperty(process, name, { value: other, writable: true });
  Object.defineProperty(process, name, { get: () => (note(), value), set, configurable: true, enumerable: true });
}

/** What an argument or a variable is, in each variant. */
const setting = [undefined, '3', '70', 'other'][host.variant];
if (setting) environment.OTHER = setting;

/** Gives what stands for a variable that is not set. @param {string | symbol} name */
function unset(name) {
  if (typeof name !== 'string' || name in environment || !isUserAsking()) return undefined;
  host.assume('node.environment-is-empty');
  return setting;
}

const env = new Proxy(environment, {
  get: (target, name) => unset(name) ?? target[name],
  has: (target, name) => unset(name) !== undefined || name in target,
  ownKeys: (target) => (isUserAsking() && host.assume('node.environment-is-empty'), Reflect.ownKeys(target)),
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

/** @param {unknown} target @param {string | number} [signal] */
function kill(target, signal = 'SIGTERM') {
  if (Number(target) !== processID) host.stop('node.other-process');
  require('internal/signals').raise(signal);
  return true;
}

/** @param {Events.Name} name */
function noteListener(name) {
  if (name === 'multipleResolves') host.stop('node.event', { name, emitter: 'process' });
  if (typeof name === 'string' && name.startsWith('SIG')) require('internal/signals').watch(name);
  if (name === 'message' || name === 'disconnect') host.outside();
}

Object.setPrototypeOf(process, host.guard(Object.create(EventEmitter.prototype), 'process', 'process'));
EventEmitter.call(process);
// Node has listeners of its own for these, which a program can count.
for (const name of ['removeListener', 'warning']) process.on(name, () => {});
process.on('newListener', noteListener);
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
  kill,
  sourceMapsEnabled: false,
  setSourceMapsEnabled() {},
  features: { inspector: true, debug: false, uv: true, ipv6: true, tls: true, cached_builtins: true, require_module: true, typescript: 'strip' },
  hasUncaughtExceptionCaptureCallback: () => false,
  umask: () => invented('umask()', 0o22),
  ...Object.fromEntries(['getuid', 'geteuid', 'getgid', 'getegid'].map((name) => [name, () => (isUserAsking() ? invented(`${name}()`, 1000) : 1000)])),
  /** @param {string} name */
  getBuiltinModule(name) {
    const { createRequire, isBuiltin } = require('native/resolution');
    return isBuiltin(name) ? createRequire(entryPath)(name) : undefined;
  },
  // The real list also has the standard streams, by what they are connected to, and tells kinds of handle apart.
  getActiveResourcesInfo: () => invented('getActiveResourcesInfo()', require('native/loop').countActive().flatMap(
    (count, kind) => Array.from({ length: count }, () => ['FSReqCallback', 'TCPSocketWrap', 'Timeout', 'Immediate'][kind]),
  )),
  uptime: () => host.now() / 1000,
  cwd: () => (mayMatter() && host.assume('node.working-directory'), entryPath.slice(0, entryPath.lastIndexOf('/')) || '/'),
  /** @param {{user: number}} [since] */
  cpuUsage: (since) => invented('cpuUsage()', { user: Math.round(host.now() * 1000) - (since?.user ?? 0), system: 0 }),
});
defineFact('platform', ['linux', 'win32', 'darwin', 'freebsd'][host.variant], () => isUserAsking() && host.assume('node.system-is-linux'));
defineFact('argv', [execPath, entryPath, ...(setting ? Array(2 * host.variant).fill(setting) : [])], () => mayMatter() && host.assume('node.no-arguments'));
for (const [name, value] of Object.entries({ arch: 'x64', ppid: processID - 1, execPath })) defineFact(name, value, () => isUserAsking() && invented(name, value));
lazily(process, {
  allowedNodeEnvironmentFlags() {
    const flags = new Set(require('native/constants').table('flags'));
    // A flag may be asked for with a value, with underscores or without its dashes.
    const has = (/** @type {unknown} */ given) => ['', '-', '--'].some((dashes) => Set.prototype.has.call(flags, dashes + `${given}`.replace(/=.*/, '').replaceAll('_', '-')));
    return Object.defineProperty(flags, 'has', { value: has });
  },
  // Any number serves to send a signal or to name a file. Only a log that shows it is in doubt.
  pid: () => (require('native/output').assumeIfShown('process.pid', String(processID)), processID),
  stdout: () => require('internal/stdio').output('stdout'),
  stderr: () => require('internal/stdio').output('stderr'),
  stdin: () => require('internal/stdio').input(),
});

module.exports = process;
