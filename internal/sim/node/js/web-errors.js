// Node's words for the errors of the shared Web APIs.

const { exception } = require('interface');

/**
 * @param {string} code
 * @param {string} message
 */
const coded = (code, message, Kind = /** @type {ErrorConstructor} */ (TypeError)) => Object.assign(new Kind(message), { code });

/** @type {Record<string, string | undefined>} */
const typeNames = { BufferSource: 'SharedArrayBuffer, ArrayBuffer or ArrayBufferView' };

/** @type {import('host-parts').WebErrors} */
const errors = {
  missingArguments: (_call, names) => coded('ERR_MISSING_ARGS', `The "${names.join('" and "')}" argument${names.length === 1 ? '' : 's'} must be specified`),
  wrongType: (_call, _position, name, type) => coded('ERR_INVALID_ARG_TYPE', `The "${name}" argument must be an instance of ${typeNames[type] ?? type}.`),
  illegalConstructor: () => coded('ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor'),
  wrongReceiver: (type) => coded('ERR_INVALID_THIS', `Value of "this" must be of type ${type}`),
  notASignal: () => coded('ERR_INVALID_ARG_TYPE', 'The "signal" argument must be an instance of AbortSignal.'),
  aborted: () => exception('AbortError', 'This operation was aborted'),
  timedOut: () => exception('TimeoutError', 'The operation was aborted due to timeout'),
  alreadyDispatched: (type) => coded('ERR_EVENT_RECURSION', `The event "${type}" is already being dispatched`, Error),
  undecodable: (encoding) => coded('ERR_ENCODING_INVALID_ENCODED_DATA', `The encoded data was not valid for encoding ${encoding}`),
  notLatin1: () => exception('InvalidCharacterError', 'Invalid character'),
  notBase64: (hasStrayCharacter) => exception('InvalidCharacterError', hasStrayCharacter ? 'Invalid character' : 'The string to be decoded is not correctly encoded.'),
  invalidURL: (input, base) => Object.assign(coded('ERR_INVALID_URL', 'Invalid URL'), { input }, base === undefined ? {} : { base }),
  notAPair: () => coded('ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple'),
  invalidHeader: (method, part, text) => new TypeError(`Headers.${method}: "${text}" is an invalid header ${part}.`),
  invalidRequest: (_call, complaint) => new TypeError(complaint),
  invalidStatus: () => new RangeError('init["status"] must be in the range of 200 to 599, inclusive.'),
  bodyNotAllowed: (status) => new TypeError(`Response constructor: Invalid response status code ${status}`),
  bodyAlreadyRead: () => new TypeError('Body is unusable: Body has already been read'),
  channelClosed: () => exception('InvalidStateError', 'BroadcastChannel is closed.'),
  cloneOfUsedBody: (owner) => new TypeError(`${owner}.clone: Body has already been consumed.`),
  uncloneable: (_call, what) => exception('DataCloneError', `${what} could not be cloned.`),
  uncloneableInterface(_call, name) {
    if (/^(Abort\w+|(Custom)?Event|EventTarget|Performance)$/.test(name)) return undefined;
    const isTransferable = /^(MessagePort|(Readable|Writable|Transform)Stream)$/.test(name);
    return exception('DataCloneError', isTransferable ? 'Object that needs transfer was found in message but not listed in transferList' : 'Cannot clone object of unsupported type.');
  },
  untransferable: (_call, _index, fault) => exception('DataCloneError', {
    type: 'Found invalid value in transferList.',
    duplicate: 'Transfer list contains duplicate ArrayBuffer',
    detached: 'Cannot transfer object of unsupported type.',
  }[fault]),
  unknownMark: (name) => exception('SyntaxError', `The "${name}" performance mark has not been set`),
};

module.exports = errors;
