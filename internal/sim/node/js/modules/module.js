// The class of each `module`. Packages patch its steps to mock or watch what is required.
const loader = require('native/resolution');

/** @this {object} @param {string} [id] @param {object} [parent] */
function Module(id = '', parent = undefined) {
  Object.assign(this, { id, path: require('modules/path').dirname(id), exports: {}, filename: null, loaded: false, children: [] });
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
}
Module.prototype = loader.prototype;

const steps = {
  /** @param {string} specifier @param {object} [parent] @returns {unknown} */
  _load: (specifier, parent) => loader.load(members._resolveFilename(specifier, parent, false), parent),
  /** @param {string} specifier @param {object} [parent] @param {boolean} [_isMain] @param {{paths?: string[]}} [options] */
  _resolveFilename: (specifier, parent, _isMain, options) => loader.resolve(specifier, parent, options),
};

const methods = {
  /** @this {object} @param {string} specifier */
  require(specifier) {
    return members._load(specifier, this);
  },
  load: host.standIn('module.load'),
  _compile: host.standIn('module._compile'),
  isPreloading: false,
};
for (const [name, value] of Object.entries({ ...methods, constructor: Module })) {
  Object.defineProperty(loader.prototype, name, { value, writable: true, configurable: true });
}

/** @type {Record<string, unknown>} */
const readers = Object.fromEntries(['.js', '.json', '.node'].map((extension) => [extension, host.standIn(`require.extensions['${extension}']`)]));

const members = Object.assign(Module, steps, {
  Module,
  _cache: loader.cache,
  _extensions: /** @type {Record<string, unknown>} */ ({ __proto__: null, ...readers }),
  _nodeModulePaths: loader.packageFolders,
  builtinModules: Object.freeze(loader.builtinNames()),
  globalPaths: [],
  createRequire: loader.createRequire,
  isBuiltin: loader.isBuiltin,
  // These change nothing that a program can see.
  enableCompileCache: () => ({ status: 3 }),
  flushCompileCache() {},
  getCompileCacheDir() {},
  findSourceMap() {},
});

/** Reading and compiling a file are the loader's own, so a patch of them stops the first load that it would see. @param {string} specifier @param {object} parent */
function checkReaders(specifier, parent) {
  const patched = Object.keys(members._extensions).filter((extension) => members._extensions[extension] !== readers[extension]);
  const compiles = ['load', '_compile'].some((name) => Reflect.get(loader.prototype, name) !== Reflect.get(methods, name));
  if ((patched.length === 0 && !compiles) || loader.isBuiltin(specifier)) return;
  const file = members._resolveFilename(specifier, parent);
  if (!loader.cache[file] && (compiles || patched.some((extension) => file.replace(/\.cjs$/, '.js').endsWith(extension)))) host.stop('node.patched-reader');
}

loader.offerRequests((specifier, parent) => {
  checkReaders(specifier, parent);
  const method = Reflect.get(loader.prototype, 'require');
  if (method === methods.require && members._load === steps._load && members._resolveFilename === steps._resolveFilename) return undefined;
  return { exports: Reflect.apply(method, parent, [specifier]) };
});

module.exports = host.guard(members, 'module', 'module');
