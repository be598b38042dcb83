// Node's errors, which carry a code, and the argument checks that throw them.

/** @param {ErrorConstructor} Class @param {string} code @param {string} message */
function coded(Class, code, message) {
  const error = Object.assign(new Class(message), { code });
  // The code shows in the text and in the stack, but not in the name.
  const heading = `${error.name} [${code}]: ${message}`;
  error.stack = String(error.stack).replace(`${error.name}: ${message}`, () => heading);
  return Object.defineProperty(error, 'toString', { value: () => heading, writable: true, configurable: true });
}

/** @param {unknown} value @returns {string} */
const show = (value) => require('inspect').format('%O', value);

/** @param {unknown} value */
function describe(value) {
  if (value == null) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return value.constructor?.name ? `an instance of ${value.constructor.name}` : show(value);
  return `type ${typeof value} (${show(typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value)})`;
}

/** @param {string} name @param {string} expected such as "of type string" @param {unknown} value */
function invalidType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${name.includes('.') ? 'property' : 'argument'}`;
  const received = host.rules.errorsDescribeArguments ? describe(value) : `type ${typeof value}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must be ${expected}. Received ${received}`);
}

/** @param {string} name @param {string} range @param {unknown} value */
const outOfRange = (name, range, value) =>
  coded(RangeError, 'ERR_OUT_OF_RANGE', `The value of "${name}" is out of range. It must be ${range}. Received ${show(value)}`);

/** @param {unknown} value @param {string} type @param {string} name */
function checkType(value, type, name) {
  if (typeof value !== type) throw invalidType(name, `of type ${type}`, value);
}

/** @param {number} value @param {string} name @param {number} least @param {number} most */
function checkInteger(value, name, least, most) {
  checkType(value, 'number', name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
}

/** @param {unknown} callback @param {string} name */
function checkCallback(callback, name) {
  if (typeof callback !== 'function' && host.rules.badCallbackHasOwnCode) throw coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  checkType(callback, 'function', name);
}

class AbortError extends Error {
  /** @param {{reason: unknown}} [signal] */
  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** Linux's numbers and libuv's words. @type {Record<string, [number, string]>} */
const systemErrors = {
  EPERM: [-1, 'operation not permitted'],
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  EPIPE: [-32, 'broken pipe'],
  ENOTEMPTY: [-39, 'directory not empty'],
  EADDRINUSE: [-98, 'address already in use'],
  ECONNRESET: [-104, 'connection reset by peer'],
  ECONNREFUSED: [-111, 'connection refused'],
};

/** @param {string} code @param {string} syscall @param {string} [path] @param {string} [dest] */
function fileError(code, syscall, path, dest) {
  const [errno, words] = systemErrors[code];
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  return Object.assign(new Error(`${code}: ${words}, ${syscall}${where}`), { errno, code, syscall }, path === undefined ? {} : { path }, dest && { dest });
}

/** @param {string} code @param {string} syscall @param {{address: string, port: number}} [peer] */
function socketError(code, syscall, peer) {
  const [errno, words] = systemErrors[code];
  const detail = (syscall === 'listen' ? `: ${words}` : '') + (peer ? ` ${peer.address}:${peer.port}` : '');
  return Object.assign(new Error(`${syscall} ${code}${detail}`), { errno, code, syscall }, peer);
}

module.exports = { AbortError, checkCallback, checkInteger, checkType, coded, fileError, invalidType, outOfRange, show, socketError };
