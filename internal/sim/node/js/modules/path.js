// POSIX paths, which is how the simulator writes them on every system.
const { entryPath } = require('native/loop');

/** @param {unknown} value */
function check(value, name = 'path') {
  if (typeof value !== 'string') require('internal/errors').checkType(value, 'string', name);
}

/** @param {string} path */
function isAbsolute(path) {
  check(path);
  return path.startsWith('/');
}

/** Lists a path's segments, with `.` and `..` worked out. @param {string} path */
function segmentsOf(path) {
  const segments = [];
  for (const segment of path.split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.' && !(segment === '..' && path.startsWith('/'))) segments.push(segment);
  }
  return segments;
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const normal = root + segmentsOf(path).join('/') || '.';
  return normal !== '/' && path.endsWith('/') ? `${normal}/` : normal;
}

/** @param {...string} paths */
function join(...paths) {
  paths.forEach((path) => check(path));
  return normalize(paths.filter(Boolean).join('/'));
}

/** @param {...string} paths */
function resolve(...paths) {
  let resolved = '';
  for (let index = paths.length - 1; !resolved.startsWith('/'); index--) {
    const path = index < 0 ? dirname(entryPath) : paths[index];
    check(path, `paths[${index}]`);
    if (path) resolved = `${path}/${resolved}`;
  }
  return `/${segmentsOf(resolved).join('/')}`;
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  const [start, end] = [segmentsOf(resolve(from)), segmentsOf(resolve(to))];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  return { root, dir: slash > 0 ? trimmed.slice(0, slash) : root, base, ext: dot > 0 ? base.slice(dot) : '', name: dot > 0 ? base.slice(0, dot) : base };
}

/** @param {string} path */
function dirname(path) {
  const { dir } = parse(path);
  return /^\/\/[^/]+\/*$/.test(path) ? '//' : dir || '.';
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  const { base } = parse(path);
  return suffix && base.endsWith(suffix) && (base !== suffix || path === suffix) ? base.slice(0, -suffix.length) : base;
}

/** @param {Record<string, string | undefined>} parts */
function format({ root = '', dir, base, name = '', ext = '' }) {
  const file = base || name + (ext && !ext.startsWith('.') && host.rules.pathFormatAddsDot ? '.' : '') + ext;
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

const path = {
  sep: '/',
  delimiter: ':',
  basename,
  dirname,
  extname: (/** @type {string} */ file) => parse(file).ext,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath: (/** @type {string} */ file) => file,
};

require('internal/lazily')(path, { win32: () => require('modules/path/win32') });

module.exports = host.guard(Object.assign(path, { posix: path }), 'path', 'path');
