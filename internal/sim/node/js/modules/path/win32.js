// A Windows path is a drive or a share, and then a POSIX path with other separators.
const posix = require('modules/path');
const { checkType } = require('internal/errors');

/** @param {string} path @returns {[device: string, rest: string]} */
function split(path) {
  checkType(path, 'string', 'path');
  const [device] = /^(?:[a-z]:|[\\/]{2}[^\\/]+[\\/]+[^\\/]+)?/i.exec(path) ?? [''];
  return [device, path.slice(device.length).replaceAll('\\', '/')];
}

/** @param {string} path */
function isAbsolute(path) {
  const [device, rest] = split(path);
  return device.length > 2 || rest.startsWith('/');
}

/** @param {string} path */
function normalize(path) {
  const [device, rest] = split(path);
  return (device + posix.normalize(rest || (device.length > 2 ? '/' : ''))).replaceAll('/', '\\');
}

/** @param {string} path */
function parse(path) {
  const [device, rest] = split(path);
  const parts = posix.parse(rest);
  return { ...parts, root: path.slice(0, device.length + parts.root.length), dir: path.slice(0, device.length + parts.dir.length) };
}

const win32 = {
  sep: '\\',
  delimiter: ';',
  isAbsolute,
  normalize,
  parse,
  posix,
  join: (/** @type {string[]} */ ...paths) => normalize(paths.filter(Boolean).join('\\')),
  dirname: (/** @type {string} */ path) => parse(path).dir || '.',
  basename: (/** @type {string} */ path, /** @type {string | undefined} */ suffix) => posix.basename(split(path)[1], suffix),
  extname: (/** @type {string} */ path) => parse(path).ext,
};

module.exports = host.guard(Object.assign(win32, { win32 }), 'path', 'path.win32');
