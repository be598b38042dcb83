// The files as the program sees them: the read-only workspace, with its own changes laid over it in
// memory. Everything here happens at once; js/fs/operations.js adds the time.
const disk = require('native/disk');
const { entryPath, isPackageCalling } = require('native/loop');
const { Buffer } = require('modules/buffer');
const { resolve } = require('modules/path');
const { fileError } = require('internal/errors');

/**
 * A file or directory. `source` is its place on disk, from which `bytes` or `children` are read when
 * needed. One that the program made has none.
 * @typedef {{isDirectory: boolean, size: number, source?: string, bytes?: Bytes, inode?: number, isInvented?: boolean, children?: Map<string, Entry | undefined>}} Entry
 */
/** @typedef {{parent: Entry, name: string, entry: Entry | undefined, isOutside?: boolean}} Place */

const unavailable = 'unavailable';

/** @param {string} [source] @returns {Entry} */
const newDirectory = (source) => ({ isDirectory: true, size: 4096, source, children: new Map() });

const root = newDirectory('');

/** @param {Entry} directory @param {string} name @returns {Entry | undefined | 'unavailable'} */
function childOf(directory, name) {
  const children = (directory.children ??= new Map());
  if (children.has(name) || directory.source === undefined) return children.get(name);
  const source = `${directory.source}/${name}`;
  const found = disk.stat(source);
  if (found === unavailable) return found;
  children.set(name, found && { ...found, source });
  return children.get(name);
}

/** Folders above the workspace are unavailable, but paths lead through them. @type {Map<string, Entry>} */
const outerFolders = new Map();

/** @param {string} path */
function outerFolder(path) {
  if (!outerFolders.has(path)) outerFolders.set(path, newDirectory(path));
  return /** @type {Entry} */ (outerFolders.get(path));
}

/** @type {Map<string, string>} */
const absolutePaths = new Map();

/** Is path.resolve, remembered, since each operation asks several times. @param {string} path */
function absolute(path) {
  if (!absolutePaths.has(path)) absolutePaths.set(path, resolve(path));
  return /** @type {string} */ (absolutePaths.get(path));
}

/**
 * Packages look for their settings in the home folder and in each folder up to the root. They find the
 * folders that lead to the program, and nothing else.
 * @param {string} path @param {string} syscall @param {Place} place
 * @returns {Place}
 */
function guessOutside(path, syscall, place) {
  if (!isPackageCalling() || !/^(access|l?stat|open)$/.test(syscall)) return disk.refuse(path);
  host.assume('node.nothing-outside');
  const folder = absolute(path).replace(/\/$/, '');
  return entryPath.startsWith(`${folder}/`) ? { ...place, entry: outerFolder(folder) } : place;
}

/**
 * Finds where a path leads. Its folder must exist.
 * @param {string} path @param {string} syscall
 * @param {boolean} [replaces] says that what is there does not matter, which in the temporary folder is not known
 * @returns {Place}
 */
function locate(path, syscall, replaces = false) {
  if (path === '') throw fileError('ENOENT', syscall, path);
  const folders = absolute(path).split('/').slice(1);
  const name = folders.pop() ?? '';
  let parent = root;
  for (const segment of folders) {
    const next = childOf(parent, segment);
    if (next === unavailable && parent.source === '/tmp' && !entryPath.startsWith(`/tmp/${segment}/`)) {
      host.assume('node.temporary-folder');
      throw fileError('ENOENT', syscall, path);
    }
    if (next === undefined) throw fileError('ENOENT', syscall, path);
    parent = next === unavailable ? outerFolder(`${parent.source}/${segment}`) : next;
    if (!parent.isDirectory) throw fileError('ENOTDIR', syscall, path);
  }
  const entry = name === '' ? unavailable : childOf(parent, name);
  if (entry !== unavailable) return { parent, name, entry };
  if (parent === root && name === 'tmp' && syscall !== 'scandir') return { parent, name, entry: outerFolder('/tmp') };
  if (parent.source !== '/tmp') return guessOutside(path, syscall, { parent, name, entry: undefined, isOutside: true });
  if (!replaces) host.assume('node.temporary-folder');
  return { parent, name, entry: undefined };
}

/** Is locate for something that must exist. @param {string} path @param {string} syscall */
function find(path, syscall) {
  const place = locate(path, syscall);
  if (!place.entry) throw fileError('ENOENT', syscall, path);
  return /** @type {Place & {entry: Entry}} */ (place);
}

/** @template {Entry | undefined} Value @param {Place} place @param {Value} entry */
function put({ parent, name, isOutside }, entry) {
  if (isOutside) disk.refuse(`${parent.source}/${name}`);
  parent.children?.set(name, entry);
  return entry;
}

/** @param {Entry} file */
const contentOf = (file) => (file.bytes ??= Buffer.from(disk.read(file.source ?? ''))).subarray(0, file.size);

/** @param {Entry} file @param {number} size */
function resize(file, size) {
  const kept = size === 0 ? Buffer.alloc(0) : contentOf(file);
  // Doubling keeps many appends cheap.
  if (size < file.size || size > (file.bytes?.length ?? -1)) file.bytes = Buffer.concat([kept.subarray(0, size)], 2 * size);
  file.size = size;
}

/** @param {Entry} directory */
function namesIn(directory) {
  const names = new Set([...(directory.source === undefined ? [] : disk.list(directory.source)), ...(directory.children?.keys() ?? [])]);
  return [...names].filter((name) => !directory.children?.has(name) || directory.children.get(name)).sort();
}

module.exports = { absolute, contentOf, find, locate, namesIn, newDirectory, put, resize };
