// Chromium's words for the errors of the shared Web APIs.

const { exception } = require('interface');

/** @param {import('host-parts').Call} call */
const failed = ([owner, method]) => (method ? `Failed to execute '${method}' on '${owner}'` : `Failed to construct '${owner}'`);

/** @type {Record<string, string | undefined>} */
const typeNames = { EventListener: 'Object', BufferSource: 'ArrayBuffer' };

/** @type {import('host-parts').WebErrors} */
const errors = {
  missingArguments: (call, { length }, given) => new TypeError(`${failed(call)}: ${length} argument${length === 1 ? '' : 's'} required, but only ${given} present.`),
  wrongType: (call, position, _name, type) => new TypeError(`${failed(call)}: parameter ${position} is not of type '${typeNames[type] ?? type}'.`),
  illegalConstructor: (name) => new TypeError(`${failed([name])}: Illegal constructor`),
  wrongReceiver: () => new TypeError('Illegal invocation'),
  notASignal: () => new TypeError("Failed to convert value to 'AbortSignal'."),
  aborted: () => exception('AbortError', 'signal is aborted without reason'),
  timedOut: () => exception('TimeoutError', 'signal timed out'),
  alreadyDispatched: () => exception('InvalidStateError', `${failed(['EventTarget', 'dispatchEvent'])}: The event is already being dispatched.`),
  undecodable: () => new TypeError(`${failed(['TextDecoder', 'decode'])}: The encoded data was not valid.`),
  notLatin1: () => exception('InvalidCharacterError', `${failed(['Window', 'btoa'])}: The string to be encoded contains characters outside of the Latin1 range.`),
  notBase64: () => exception('InvalidCharacterError', `${failed(['Window', 'atob'])}: The string to be decoded is not correctly encoded.`),
  invalidURL: (_text, _base, isBaseValid) => new TypeError(`${failed(['URL'])}: Invalid ${isBaseValid ? '' : 'base '}URL`),
  notAPair: () => new TypeError(`${failed(['URLSearchParams'])}: Sequence initializer must only contain pair elements`),
  invalidHeader: (method, part) => new TypeError(`${failed(['Headers', method])}: Invalid ${part}`),
  invalidRequest: (call, complaint) => new TypeError(`${failed(call)}: ${complaint}`),
  invalidStatus: (status) => new RangeError(`${failed(['Response'])}: The status provided (${status}) is outside the range [200, 599].`),
  bodyNotAllowed: () => new TypeError(`${failed(['Response'])}: Response with null body status cannot have body`),
  bodyAlreadyRead: (call, isOnlyLocked) => new TypeError(`${failed(call)}: body stream ${isOnlyLocked ? 'is locked' : 'already read'}`),
  channelClosed: () => exception('InvalidStateError', `${failed(['BroadcastChannel', 'postMessage'])}: Channel is closed`),
  cloneOfUsedBody: (owner) => new TypeError(`${failed([owner, 'clone'])}: ${owner} body is already used`),
  uncloneable: (call, what) => exception('DataCloneError', `${failed(call)}: ${what} could not be cloned.`),
  uncloneableInterface: (call, name) => errors.uncloneable(call, `${name} object`),
  untransferable: (call, index, fault) => exception('DataCloneError', `${failed(call)}: ${{
    type: `Value at index ${index} does not have a transferable type.`,
    duplicate: `ArrayBuffer at index ${index} is a duplicate of an earlier ArrayBuffer.`,
    detached: `ArrayBuffer at index ${index} is already detached.`,
  }[fault]}`),
  unknownMark: (name) => exception('SyntaxError', `${failed(['Performance', 'measure'])}: The mark '${name}' does not exist.`),
};

module.exports = errors;
