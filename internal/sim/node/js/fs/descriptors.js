// Open files.
const { contentOf, find, locate, put, resize } = require('fs/tree');
const { checkInteger, coded, fileError, show } = require('internal/errors');

const constants = require('native/constants').table('fs');
const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = constants;

/** No descriptor below this one is free. Node itself holds the first few. */
let lowestFree = 17;

/** @type {Map<number, {entry: import('fs/tree').Entry, path: string, flags: number, position: number}>} */
const opened = new Map();

/** @param {string | number} flags */
function parseFlags(flags) {
  if (typeof flags === 'number') return flags;
  if (!/^(s?rs?|x?wx?|[sx]?a[sx]?)\+?$/.test(flags)) throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'flags' is invalid. Received ${show(flags)}`);
  const creation = flags.includes('r') ? 0 : O_CREAT | (flags.includes('w') ? O_TRUNC : O_APPEND) | (flags.includes('x') ? O_EXCL : 0);
  return creation | (flags.includes('+') ? O_RDWR : creation && O_WRONLY);
}

/** @param {string} path @param {number} flags */
function open(path, flags) {
  const place = flags & O_CREAT ? locate(path, 'open', (flags & (O_TRUNC | O_EXCL)) === O_TRUNC) : find(path, 'open');
  if (place.entry && flags & O_EXCL) throw fileError('EEXIST', 'open', path);
  if (place.entry?.isDirectory && flags !== O_RDONLY) throw fileError('EISDIR', 'open', path);
  const entry = place.entry ?? put(place, { isDirectory: false, size: 0 });
  if (flags & O_TRUNC || !place.entry) resize(entry, 0);
  while (opened.has(lowestFree)) lowestFree++;
  const descriptor = lowestFree;
  opened.set(descriptor, { entry, path, flags, position: 0 });
  return descriptor;
}

/** @param {number} descriptor @param {string} syscall @param {number} [refusedAccess] */
function fileOf(descriptor, syscall, refusedAccess) {
  checkInteger(descriptor, 'fd', 0, 2 ** 31 - 1);
  // Neither a pipe nor a terminal can be synchronised.
  if (descriptor <= 2 && syscall.endsWith('sync')) throw fileError('EINVAL', syscall);
  if (descriptor <= 2) host.stop('node.standard-descriptor', { syscall, descriptor });
  const file = opened.get(descriptor);
  if (!file || (file.flags & 3) === refusedAccess) throw fileError('EBADF', syscall);
  return file;
}

/** @param {unknown} position @returns {position is number} */
const isGiven = (position) => typeof position === 'number' && position >= 0;

/** Gives a view of the next bytes. @param {number} descriptor @param {number} length @param {unknown} [position] */
function read(descriptor, length, position) {
  if (descriptor === 0) {
    host.assume('node.stdin-is-empty');
    return new Uint8Array();
  }
  const file = fileOf(descriptor, 'read', O_WRONLY);
  if (file.entry.isDirectory) throw fileError('EISDIR', 'read');
  const start = isGiven(position) ? position : file.position;
  const bytes = contentOf(file.entry).subarray(start, start + length);
  if (!isGiven(position)) file.position += bytes.length;
  return bytes;
}

/** @param {number} descriptor @param {Uint8Array} bytes @param {unknown} [position] */
function write(descriptor, bytes, position) {
  if (descriptor === 1 || descriptor === 2) {
    host.output(descriptor === 1 ? 'stdout' : 'stderr', String(bytes).replace(/\n$/, ''));
    return bytes.length;
  }
  const file = fileOf(descriptor, 'write', O_RDONLY);
  let start = isGiven(position) ? position : file.position;
  if (file.flags & O_APPEND) start = file.entry.size;
  file.entry.isInvented ||= require('internal/invented-bytes').isInvented(bytes);
  resize(file.entry, Math.max(file.entry.size, start + bytes.length));
  contentOf(file.entry).set(bytes, start);
  if (!isGiven(position)) file.position = start + bytes.length;
  return bytes.length;
}

/** @param {number} descriptor */
function close(descriptor) {
  fileOf(descriptor, 'close');
  opened.delete(descriptor);
  lowestFree = Math.min(lowestFree, descriptor);
}

module.exports = { close, constants, fileOf, open, parseFlags, read, write };
