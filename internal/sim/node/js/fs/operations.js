// Each file operation, written once for its synchronous, callback and promise forms.
//
// A function here checks its arguments, which may throw at once, and gives an Operation. Every system
// call of an asynchronous one is a trip to the thread pool and costs a turn of the loop.
const { Buffer } = require('modules/buffer');
const paths = require('modules/path');
const bytesOf = require('internal/bytes');
const { coded, fileError, invalidType } = require('internal/errors');
const { contentOf, find, locate, namesIn, newDirectory, put, resize } = require('fs/tree');
const descriptors = require('fs/descriptors');
const { Dirent, Stats } = require('fs/stats');

/**
 * `begin` does what the first call does, and gives the number of calls in all. `end` does the rest.
 * @typedef {{path?: string, changes?: boolean | 'appends', bytes?: number, begin?: (form: string) => number, end: () => unknown}} Operation
 */

/**
 * The options of all the operations.
 * @typedef {{encoding?: string, flag?: string | number, flush?: boolean, recursive?: boolean, force?: boolean,
 *   withFileTypes?: boolean, bigint?: boolean, throwIfNoEntry?: boolean}} Options
 */
/** @typedef {import('fs/tree').Place} Place */

const { rules } = host;

/** @param {unknown} value @returns {string} */
function pathOf(value, name = 'path') {
  if (typeof value === 'string') return value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  const url = /** @type {{protocol?: string, pathname: string} | undefined} */ (value);
  if (url?.protocol === 'file:') return decodeURIComponent(url.pathname);
  throw invalidType(name, 'of type string or an instance of Buffer or URL', value);
}

/** @param {unknown} options */
function optionsOf(options) {
  /** @type {Options} */
  const given = typeof options === 'string' ? { encoding: options } : options ?? {};
  if (given.encoding && given.encoding !== 'buffer' && !Buffer.isEncoding(given.encoding)) {
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'encoding' is invalid encoding. Received '${given.encoding}'`);
  }
  return given;
}

/** An operation on a whole file, which it opens and closes unless it is given a descriptor. @param {unknown} file @param {string | number} flags @param {(descriptor: number, form: string) => number} count @param {(descriptor: number) => unknown} use @returns {Operation} */
function onFile(file, flags, count, use) {
  let descriptor = /** @type {{fd: number} | undefined} */ (file)?.fd ?? /** @type {number} */ (file);
  if (typeof descriptor === 'number') return { begin: (form) => count(descriptor, form), end: () => use(descriptor) };
  const [path, parsed] = [pathOf(file), descriptors.parseFlags(flags)];
  return {
    path,
    begin(form) {
      descriptor = descriptors.open(path, parsed);
      return 2 + count(descriptor, form);
    },
    end() {
      try {
        return use(descriptor);
      } finally {
        descriptors.close(descriptor);
      }
    },
  };
}

/** @param {number} descriptor @param {string} form */
function countReadCalls(descriptor, form) {
  const size = descriptor === 0 ? 0 : descriptors.fileOf(descriptor, 'fstat').entry.size;
  const reads = Math.ceil(size / (form === 'promise' ? rules.promiseFileChunk : rules.fileChunk));
  return 1 + (form === 'promise' && rules.promiseReadRunsDry ? reads + 1 : Math.max(reads, 1));
}

/** @param {unknown} file @param {unknown} data @param {unknown} options @param {string} usualFlag @returns {Operation} */
function writeFile(file, data, options, usualFlag) {
  const { encoding, flag = usualFlag, flush } = optionsOf(options);
  if (data instanceof Object && Symbol.asyncIterator in data) host.stop('node.stream-to-write-file');
  const bytes = bytesOf(rules.writeFileTakesAnyValue && !(data instanceof Uint8Array) ? String(data) : data, encoding);
  /** @param {number} _ @param {string} form */
  const count = (_, form) => (form === 'promise' ? Math.ceil(bytes.length / rules.promiseFileChunk) : 1) + (flush ? 1 : 0);
  return { ...onFile(file, flag, count, (descriptor) => void descriptors.write(descriptor, bytes)), changes: usualFlag === 'a' ? 'appends' : true, bytes: bytes.length };
}

/** @param {unknown} file @param {(path: string) => unknown} act @returns {Operation} */
function looking(file, act) {
  const path = pathOf(file);
  return { path, end: () => act(path) };
}

/** @param {unknown} file @param {(path: string) => unknown} act @returns {Operation} */
const changing = (file, act) => ({ ...looking(file, act), changes: true });

/** @param {string} path */
function entryAt(path) {
  try {
    return locate(path, '').entry;
  } catch {
    return undefined;
  }
}

/** @param {string} path @returns {string[]} the folders to make, outermost first */
const missingFolders = (path) => (entryAt(path) ? [] : [...missingFolders(paths.dirname(path)), path]);

/** @param {string} path */
function makeDirectory(path, replaces = false) {
  const place = locate(path, 'mkdir', replaces);
  if (place.entry) throw fileError('EEXIST', 'mkdir', path);
  put(place, newDirectory());
}

/** @param {string} path @param {Options} options @returns {unknown[]} */
function list(path, options, prefix = '') {
  const { entry } = find(path, 'scandir');
  if (!entry.isDirectory) throw fileError('ENOTDIR', 'scandir', path);
  const names = namesIn(entry);
  const child = (/** @type {string} */ name) => find(paths.join(path, name), 'scandir').entry;
  const folders = options.recursive ? names.filter((name) => child(name).isDirectory) : [];
  return [
    ...names.map((name) => (options.withFileTypes ? new Dirent(child(name), name, path) : prefix + name)),
    ...folders.flatMap((name) => list(paths.join(path, name), options, `${prefix}${name}/`)),
  ];
}

/** The calls that removing a tree takes one after another. @param {string} path @returns {number} */
function countRemovalCalls(path) {
  const entry = entryAt(path);
  if (!entry?.isDirectory) return entry ? 2 : 1;
  const children = namesIn(entry).map((name) => countRemovalCalls(paths.join(path, name)));
  return children.length === 0 ? 2 : 4 + Math.max(...children);
}

/** An operation with two paths, both of which its errors name. @param {string} syscall @param {unknown} from @param {unknown} to @param {(source: ReturnType<typeof find>, target: Place) => string | void} act gives a failure's code @returns {Operation} */
function between(syscall, from, to, act) {
  const [source, target] = [pathOf(from, 'oldPath'), pathOf(to, 'newPath')];
  return changing(syscall === 'rename' ? source : target, () => {
    let code;
    try {
      code = act(find(source, syscall), locate(target, syscall));
    } catch (error) {
      code = /** @type {Events.Failure} */ (error).code;
    }
    if (code) throw fileError(code, syscall, source, target);
  });
}

/** @param {string} syscall @returns {(file: unknown, options?: Options) => Operation} */
const stat = (syscall) => (file, options) => looking(file, (path) => {
  return options?.throwIfNoEntry === false && !entryAt(path) ? undefined : new Stats(find(path, syscall).entry, options);
});

/** Times, modes and owners are not kept, and reading them is an assumption. @param {string} syscall @returns {OnPath} */
const relabel = (syscall) => (file) => changing(file, (path) => void find(path, syscall));

/** @param {string} syscall @returns {(descriptor: number) => Operation} */
const flush = (syscall) => (descriptor) => ({ changes: true, end: () => void descriptors.fileOf(descriptor, syscall) });

/** Reads (offset, length, position) in either of its forms. @param {Uint8Array} bytes @param {unknown[]} given @returns {[Uint8Array, unknown]} */
function rangeOf(bytes, given) {
  const parameters = /** @type {[number | {offset?: number, length?: number, position?: unknown}, number?, unknown?]} */ (given);
  const { offset, length, position } = parameters[0] instanceof Object ? parameters[0] : { offset: parameters[0], length: parameters[1], position: parameters[2] };
  return [bytes.subarray(offset ?? 0).subarray(0, length ?? undefined), typeof position === 'bigint' ? Number(position) : position];
}

/** @param {string} from @param {string} to @param {Options} options */
function copyTree(from, to, options) {
  const { entry } = find(from, 'lstat');
  if (entry.isDirectory && !options.recursive) throw coded(Error, 'ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}/`);
  for (const folder of missingFolders(paths.resolve(entry.isDirectory ? to : paths.dirname(to)))) makeDirectory(folder);
  if (entry.isDirectory) for (const name of namesIn(entry)) copyTree(paths.join(from, name), paths.join(to, name), options);
  else if (options.force !== false || !entryAt(to)) operations.copyFile(from, to).end();
}

let temporaryFolders = 0;

/** @typedef {(file: unknown, options?: Options) => Operation} OnPath */
/** @typedef {(descriptor: number, ...rest: unknown[]) => Operation} OnDescriptor */

/**
 * @type {Record<'readFile' | 'stat' | 'lstat' | 'realpath' | 'readdir' | 'opendir' | 'mkdir' | 'mkdtemp' | 'unlink' | 'rmdir' | 'rm', OnPath> &
 *   Record<'chmod' | 'chown' | 'lchown' | 'utimes' | 'lutimes', OnPath> &
 *   Record<'close' | 'read' | 'write' | 'fstat' | 'fsync' | 'fdatasync' | 'fchmod' | 'fchown' | 'futimes', OnDescriptor> &
 *   Record<'writeFile' | 'appendFile', (file: unknown, data: unknown, options?: Options) => Operation> &
 *   Record<'rename' | 'copyFile', (from: unknown, to: unknown, mode?: number) => Operation> &
 *   Record<'truncate' | 'access', (file: unknown, amount?: number) => Operation> &
 *   {cp(from: unknown, to: unknown, options?: Options): Operation, open(file: unknown, flags?: string | number): Operation, ftruncate(descriptor: number, size?: number): Operation,
 *   writev(descriptor: number, buffers: Uint8Array[], position?: number): Operation}}
 */
const operations = {
  readFile(file, options) {
    const { encoding, flag = 'r' } = optionsOf(options);
    return onFile(file, flag, countReadCalls, (descriptor) => {
      const bytes = Buffer.from(descriptors.read(descriptor, Infinity));
      return encoding ? bytes.toString(encoding) : bytes;
    });
  },
  writeFile: (file, data, options) => writeFile(file, data, options, 'w'),
  appendFile: (file, data, options) => writeFile(file, data, options, 'a'),
  truncate: (file, size = 0) => ({ ...onFile(file, 'r+', () => 1, (descriptor) => operations.ftruncate(descriptor, size).end()), changes: true }),

  open(file, flags) {
    const parsed = descriptors.parseFlags(flags ?? 'r');
    return { ...looking(file, (path) => descriptors.open(path, parsed)), changes: parsed !== 0 };
  },
  close: (descriptor) => ({ end: () => descriptors.close(descriptor) }),
  read(descriptor, buffer, ...rest) {
    const [target, position] = rangeOf(bytesOf(buffer, '', 'buffer'), rest);
    return {
      end() {
        const bytes = descriptors.read(descriptor, target.length, position);
        target.set(bytes);
        return bytes.length;
      },
    };
  },
  write(descriptor, data, ...rest) {
    const [bytes, position] = typeof data === 'string' ? [bytesOf(data, /** @type {string} */ (rest[1])), rest[0]] : rangeOf(bytesOf(data, '', 'buffer'), rest);
    let finish = () => descriptors.write(descriptor, bytes, position);
    /** @param {string} form */
    const begin = (form) => {
      if (form !== 'sync' && (descriptor === 1 || descriptor === 2)) {
        const land = require('native/output').writeOnPool(descriptor === 1 ? 'stdout' : 'stderr', String(bytes).replace(/\n$/, ''));
        finish = () => (land(), bytes.length);
      }
      return 1;
    };
    return { changes: true, bytes: bytes.length, begin, end: () => finish() };
  },
  writev: (descriptor, buffers, position) => operations.write(descriptor, Buffer.concat(buffers), { position }),
  fstat: (descriptor, options) => ({ end: () => new Stats(descriptors.fileOf(descriptor, 'fstat').entry, Object(options)) }),
  ftruncate: (descriptor, size = 0) => ({ changes: true, end: () => resize(descriptors.fileOf(descriptor, 'ftruncate').entry, size) }),
  fsync: flush('fsync'),
  fdatasync: flush('fdatasync'),
  fchmod: flush('fchmod'),
  fchown: flush('fchown'),
  futimes: flush('futime'),
  chmod: (file, mode) => {
    if (typeof mode === 'number' && (mode & 0o600) !== 0o600) host.assume('node.invented-file-facts');
    return relabel('chmod')(file);
  },
  chown: relabel('chown'),
  lchown: relabel('lchown'),
  utimes: relabel('utime'),
  lutimes: relabel('lutime'),

  stat: stat('stat'),
  lstat: stat('lstat'),
  access: (file, mode = 0) => looking(file, (path) => {
    find(path, 'access');
    if (mode & descriptors.constants.X_OK) host.assume('node.invented-file-facts');
  }),
  realpath(file) {
    const absolute = paths.resolve(pathOf(file));
    // Node's own version asks about each segment.
    return { begin: (form) => (form === 'callback' ? absolute.split('/').length - 1 : 1), end: () => (find(absolute, 'lstat'), absolute) };
  },
  readdir: (file, options) => looking(file, (path) => list(path, optionsOf(options))),
  opendir: (file, options) => looking(file, (path) => {
    if (!find(path, 'opendir').entry.isDirectory) throw fileError('ENOTDIR', 'opendir', path);
    if (options?.recursive) host.stop('node.option', { api: 'fs.opendir', option: 'recursive' });
    return new (require('fs/directory').Dir)(path, list(path, { withFileTypes: true }));
  }),
  mkdir(file, options) {
    if (!options?.recursive) return changing(file, makeDirectory);
    const operation = changing(file, (path) => {
      const folders = missingFolders(paths.resolve(path));
      if (entryAt(path)?.isDirectory === false) throw fileError('EEXIST', 'mkdir', path);
      for (const folder of folders) makeDirectory(folder);
      return rules.mkdirReportsFirstFolder ? folders[0] : undefined;
    });
    // It fails its way up to a folder that exists, and then works its way down.
    return { ...operation, begin: () => Math.abs(2 * missingFolders(paths.resolve(pathOf(file))).length - 1) };
  },
  mkdtemp: (prefix) => looking(prefix, (start) => {
    const path = start + String(++temporaryFolders).padStart(6, 'X');
    makeDirectory(path, true);
    return path;
  }),
  unlink: (file) => changing(file, (path) => {
    const place = find(path, 'unlink');
    if (place.entry.isDirectory) throw fileError('EISDIR', 'unlink', path);
    put(place, undefined);
  }),
  rmdir: (file, options) => (options?.recursive && rules.removesTrees ? operations.rm(file, options) : changing(file, (path) => {
    const place = find(path, 'rmdir');
    if (!place.entry.isDirectory) throw fileError('ENOTDIR', 'rmdir', path);
    if (namesIn(place.entry).length > 0) throw fileError('ENOTEMPTY', 'rmdir', path);
    put(place, undefined);
  })),
  rm: (file, options) => ({
    ...changing(file, (path) => void (entryAt(path) && put(find(path, 'lstat'), undefined))),
    begin() {
      const path = pathOf(file);
      const entry = options?.force ? entryAt(path) : find(path, 'lstat').entry;
      if (entry?.isDirectory && !options?.recursive) throw coded(Error, 'ERR_FS_EISDIR', `Path is a directory: rm returned EISDIR (is a directory) ${path}`);
      return 1 + countRemovalCalls(path);
    },
  }),
  cp(from, to, options = {}) {
    for (const option of ['filter', 'errorOnExist']) if (Reflect.get(options, option)) host.stop('node.option', { api: 'fs.cp', option });
    const source = pathOf(from, 'src');
    if (`${paths.resolve(pathOf(to, 'dest'))}/`.startsWith(`${paths.resolve(source)}/`)) throw coded(Error, 'ERR_FS_CP_EINVAL', 'Cannot copy a path to itself or into itself');
    return { ...changing(to, (target) => copyTree(source, target, options)), begin: (form) => (form === 'sync' ? 1 : host.unmodelled('fs.cp')) };
  },
  rename: (from, to) => between('rename', from, to, (source, target) => {
    if (target.entry && target.entry.isDirectory !== source.entry.isDirectory) return source.entry.isDirectory ? 'ENOTDIR' : 'EISDIR';
    if (target.entry?.isDirectory && target.entry !== source.entry && namesIn(target.entry).length > 0) return 'ENOTEMPTY';
    put(source, undefined);
    return void put(target, source.entry);
  }),
  copyFile: (from, to, mode = 0) => between('copyfile', from, to, (source, target) => {
    if (source.entry.isDirectory || target.entry?.isDirectory) return 'EISDIR';
    if (target.entry && mode & descriptors.constants.COPYFILE_EXCL) return 'EEXIST';
    return void put(target, { isDirectory: false, size: source.entry.size, bytes: Buffer.from(contentOf(source.entry)) });
  }),
};

/** Checks the arguments of the operation with a name, as the program gave them. @param {string} name @param {unknown[]} parameters @returns {Operation} */
const describe = (name, parameters) => Reflect.apply(Reflect.get(operations, name), undefined, parameters);

/** Gives the signal in a call's options, which come last. @param {unknown[]} parameters */
const signalOf = (parameters) => /** @type {{signal?: Events.Signal} | undefined} */ (parameters.at(-1))?.signal;

/** Gives the buffer for a read that was given options, or nothing, in its place. @param {unknown} options */
const bufferOf = (options) => /** @type {{buffer?: Bytes} | undefined} */ (options)?.buffer ?? Buffer.alloc(2 ** 14);

module.exports = { bufferOf, describe, signalOf, operations, optionsOf, pathOf };
