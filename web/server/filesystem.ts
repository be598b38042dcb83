// Go's package os calls a global `fs` in the style of Node's. This is the part of it that reads.

import type { FileInfo, Files } from './messages';

type Callback = (error: { code: string } | null, value?: unknown) => void;

interface OpenFile {
  path: string;
  info: FileInfo;
  content?: Uint8Array;
  position: number;
}

const modes = { file: 0o100444, directory: 0o040555, link: 0o120777 };

/** Go stops at a code that it does not know. */
const knownCodes = ['ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES', 'EROFS', 'EBADF'];

export function failure(code: string): Error {
  return Object.assign(new Error(code), { code });
}

function statOf({ kind, size }: FileInfo): object {
  const unknown = { dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
  return { ...unknown, mode: modes[kind], size, isDirectory: () => kind === 'directory' };
}

/** Gives an async function the form that takes a callback last. */
function withCallback<Arguments extends unknown[]>(work: (...parameters: Arguments) => unknown): (...parameters: [...Arguments, Callback]) => void {
  return (...parameters) => {
    const callback = parameters.pop() as Callback;
    Promise.resolve().then(() => work(...(parameters as unknown[] as Arguments))).then(
      (value) => { callback(null, value); },
      (error: unknown) => { callback({ code: knownCodes.find((code) => code === (error as { code?: string }).code) ?? 'EIO' }); },
    );
  };
}

/** Returns the members of `fs` that read. No link can be followed, so none leads out of the workspace. */
export function readingFrom(files: Files): object {
  const open = new Map<number, OpenFile>();
  let lastDescriptor = 2;
  const opened = (descriptor: number): OpenFile => {
    const file = open.get(descriptor);
    if (!file) {
      throw failure('EBADF');
    }
    return file;
  };
  const stat = withCallback(async (path: string) => statOf(await files.stat(path)));
  return {
    stat,
    lstat: stat,
    fstat: withCallback((descriptor: number) => statOf(opened(descriptor).info)),
    readdir: withCallback((path: string) => files.list(path)),
    close: withCallback((descriptor: number) => open.delete(descriptor)),
    open: withCallback(async (path: string, flags: number) => {
      if (flags !== 0) {
        throw failure('EROFS');
      }
      const info = await files.stat(path);
      open.set(++lastDescriptor, { path, info, position: 0 });
      return lastDescriptor;
    }),
    read: withCallback(async (descriptor: number, buffer: Uint8Array, offset: number, length: number) => {
      const file = opened(descriptor);
      file.content ??= await files.read(file.path);
      const part = file.content.subarray(file.position, file.position + length);
      buffer.set(part, offset);
      file.position += part.length;
      return part.length;
    }),
  };
}
