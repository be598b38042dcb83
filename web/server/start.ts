// Starts the language server in Web Workers, for the playground and for the web extension.

import type { Files, Start, ToPage, ToWorker } from './messages';

export interface ServerOptions {
  module: WebAssembly.Module;
  /** The address of the bundle of worker.ts. */
  workerUrl: string;
  /** Without them, a program finds no file but the open ones. */
  files?: Files;
  /** Called when the server itself has died. The death of a simulator is an ordinary result. */
  onCrash(words: string): void;
}

export interface RunningServer {
  /** Carries the protocol's messages as objects. */
  port: MessagePort;
  stop(): void;
}

/** Compiles the module as the build packs it. It is gzipped by us, since a host of static files may compress nothing. */
export function compile(packed: ReadableStream<BufferSource>): Promise<WebAssembly.Module> {
  const unpacked = packed.pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { 'Content-Type': 'application/wasm' } }));
}

export function startServer(options: ServerOptions): RunningServer {
  const simulators = new Map<number, Worker>();
  const { port1: near, port2: far } = new MessageChannel();

  function spawn(role: Start['role'], port: MessagePort, onFailure: (words: string) => void): Worker {
    const worker = new Worker(options.workerUrl, { name: `loop-lsp ${role}` });
    worker.addEventListener('error', (event) => { onFailure(event.message || options.workerUrl); });
    worker.postMessage({ type: 'start', role, module: options.module, port, hasFiles: options.files !== undefined } satisfies ToWorker, [port]);
    return worker;
  }

  function stop(): void {
    for (const worker of [server, ...simulators.values()]) {
      worker.terminate();
    }
    near.close();
  }

  function crashed(words: string): void {
    stop();
    options.onCrash(words);
  }

  const server = spawn('server', far, crashed);
  const tell = (message: ToWorker): void => { server.postMessage(message); };
  server.addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
    if (message.type === 'crashed') {
      crashed(message.crash.words);
      return;
    }
    const { id } = message;
    if (message.type === 'start-simulator') {
      simulators.set(id, spawn('simulator', message.port, (words) => { tell({ type: 'simulator-failed', id, crash: { cause: '', words } }); }));
    } else if (message.type === 'kill-simulator') {
      simulators.get(id)?.terminate();
      simulators.delete(id);
    } else {
      options.files?.[message.operation](message.path).then(
        (value) => { tell({ type: 'file', id, value }); },
        (error: unknown) => { tell({ type: 'file', id, code: (error as { code?: string }).code ?? 'EIO' }); },
      );
    }
  });
  return { port: near, stop };
}
