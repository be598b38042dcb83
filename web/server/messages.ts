// What the page and its workers say to each other.
//
//   page or extension ── LSP ── server ── bytes ── simulator
//
// The page starts every worker, since VS Code lets no worker start another, and reads files for the server.

/** Tells a new worker what to be. The port leads to the client of a server, or to the server of a simulator. */
export interface Start {
  type: 'start';
  role: 'server' | 'simulator';
  module: WebAssembly.Module;
  port: MessagePort;
  hasFiles: boolean;
}

/** Why a worker died. The cause is one of Go's trace.Cause, or empty for a fault of the worker's own. */
export interface Crash {
  cause: 'memory' | 'deep-recursion' | '';
  words: string;
}

export interface FileInfo {
  kind: 'file' | 'directory' | 'link';
  size: number;
}

/** The files that programs may read, by absolute path. A failure has a `code` as Node's have, such as ENOENT. */
export interface Files {
  stat(path: string): Promise<FileInfo>;
  read(path: string): Promise<Uint8Array>;
  list(path: string): Promise<string[]>;
}

export type ToPage =
  | { type: 'start-simulator'; id: number; port: MessagePort }
  | { type: 'kill-simulator'; id: number }
  | { type: 'file'; id: number; operation: keyof Files; path: string }
  | { type: 'crashed'; crash: Crash };

export type ToWorker =
  | Start
  | { type: 'simulator-failed'; id: number; crash: Crash }
  | { type: 'file'; id: number; value?: unknown; code?: string };
