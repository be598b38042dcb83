// Finds the file that a specifier names, by the rules of Node's two loaders.

const { kindOf, read, join } = require('native/resolution');

/** @typedef {'require' | 'import'} Condition */
/** @typedef {string | null | object} Target a path, a ban, a list of targets, or targets by condition or subpath */
/** @typedef {{name?: string, main?: string, exports?: Target, imports?: Record<string, Target>}} Manifest */

/**
 * @param {string} code
 * @param {string} message
 */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/** @type {Map<string, Manifest | undefined>} */
const manifests = new Map();

/** @param {string} folder */
function manifestIn(folder) {
  if (!manifests.has(folder)) {
    const file = join(folder, 'package.json');
    manifests.set(folder, kindOf(file) === 'file' ? JSON.parse(read(file)) : undefined);
  }
  return manifests.get(folder);
}

/**
 * Lists the folders from a file's own up to the edge of the workspace.
 * @param {string} file
 */
function* foldersAbove(file) {
  for (let folder = join(file, '..'); kindOf(folder) !== 'unavailable'; folder = join(folder, '..')) {
    yield folder;
    if (folder === '/') return;
  }
}

/** @param {string} file */
function existing(file) {
  const kind = kindOf(file);
  if (kind === 'unavailable') host.unmodelled('loading a file from outside the workspace');
  return kind === 'file' ? file : undefined;
}

/** @param {string} base */
function withExtension(base) {
  return existing(base) ?? existing(`${base}.js`) ?? existing(`${base}.json`) ?? existing(`${base}.node`);
}

/** @param {string} folder */
function mainOf(folder) {
  const main = manifestIn(folder)?.main;
  const named = main && (withExtension(join(folder, main)) ?? withExtension(join(folder, `${main}/index`)));
  return named || withExtension(join(folder, 'index'));
}

/**
 * require() guesses extensions and index files, and import does not.
 * @param {string} base
 * @param {Condition} condition
 */
function fileAt(base, condition) {
  if (condition === 'import') return existing(base);
  return withExtension(base) ?? (kindOf(base) === 'directory' ? mainOf(base) : undefined);
}

/**
 * Gives the first path whose conditions hold, null if the package forbids it, or undefined.
 * @param {Target} target
 * @param {Condition} condition
 * @returns {string | null | undefined}
 */
function pick(target, condition) {
  if (typeof target === 'string' || target === null) return target;
  const active = ['node', 'node-addons', 'module-sync', 'default', condition];
  for (const [key, option] of Object.entries(target)) {
    const picked = Array.isArray(target) || active.includes(key) ? pick(option, condition) : undefined;
    if (picked !== undefined) return picked;
  }
  return undefined;
}

/**
 * Looks a subpath up in `exports` or `imports`, where the longest matching pattern wins.
 * @param {Record<string, Target>} map
 * @param {string} subpath
 * @param {Condition} condition
 */
function lookUp(map, subpath, condition) {
  if (Object.hasOwn(map, subpath)) return pick(map[subpath], condition);
  const patterns = Object.keys(map).filter((key) => key.includes('*'));
  patterns.sort((left, right) => right.indexOf('*') - left.indexOf('*') || right.length - left.length);
  for (const pattern of patterns) {
    const [prefix, suffix] = pattern.split('*');
    if (subpath.length >= pattern.length && subpath.startsWith(prefix) && subpath.endsWith(suffix)) {
      return pick(map[pattern], condition)?.split('*').join(subpath.slice(prefix.length, subpath.length - suffix.length));
    }
  }
  return undefined;
}

/**
 * @param {string} folder
 * @param {string} subpath
 * @param {Condition} condition
 */
function inPackage(folder, subpath, condition) {
  const exported = manifestIn(folder)?.exports;
  if (exported === undefined || exported === null) return subpath === '.' ? mainOf(folder) : fileAt(join(folder, subpath), condition);
  const hasSubpaths = typeof exported === 'object' && Object.keys(exported).some((key) => key.startsWith('.'));
  const target = lookUp(hasSubpaths ? /** @type {Record<string, Target>} */ (exported) : { '.': exported }, subpath, condition);
  if (!target) throw failure('ERR_PACKAGE_PATH_NOT_EXPORTED', `Package subpath '${subpath}' is not defined by "exports" in ${folder}/package.json`);
  return existing(join(folder, target));
}

/**
 * @param {string} specifier
 * @param {string} importer
 * @param {Condition} condition
 * @returns {string | undefined}
 */
function find(specifier, importer, condition) {
  if (specifier.startsWith('/')) return fileAt(join(specifier, '.'), condition);
  if (/^\.\.?(\/|$)/.test(specifier)) return fileAt(join(importer, `../${specifier}`), condition);

  const folders = [...foldersAbove(importer)];
  const ownFolder = folders.find(manifestIn);
  const own = ownFolder === undefined ? undefined : manifestIn(ownFolder);
  if (specifier.startsWith('#')) {
    const target = lookUp(own?.imports ?? {}, specifier, condition);
    return target ? find(target, `${ownFolder}/package.json`, condition) : undefined;
  }

  const name = specifier.split('/').slice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  const subpath = `.${specifier.slice(name.length)}`;
  if (ownFolder && own?.name === name && own.exports) return inPackage(ownFolder, subpath, condition);
  for (const folder of folders) {
    const base = join(folder, `node_modules/${name}`);
    if (kindOf(base) === 'directory') return inPackage(base, subpath, condition);
  }
  return host.unmodelled(name);
}

/**
 * @param {string} specifier
 * @param {string} importer
 * @param {Condition} condition
 */
exports.resolve = (specifier, importer, condition) => {
  const file = find(specifier, importer, condition);
  if (file) return file;
  throw failure(condition === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND', `Cannot find module '${specifier}'`);
};
