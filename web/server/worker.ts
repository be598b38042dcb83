// The script of every worker. It runs cmd/loop-lsp-web, as the server or as a simulator.

import 'go/wasm_exec.js';
import { failure, readingFrom } from './filesystem';
import type { Crash, Files, Start, ToPage, ToWorker } from './messages';

declare class Go {
  importObject: { gojs: Record<string, (stackPointer: number) => void> };
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What wasm_exec.js has put in place of Node's module. */
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };

/** Opens a stream of bytes. No callback is called once it has been closed. */
type Connect = (onData: (bytes: Uint8Array) => void, onCrash: (crash: Crash) => void) => {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
};

/** What Go's main finds as the global `loopLspHost`. */
interface Host {
  role: Start['role'];
  connect: Connect;
  startSimulator: Connect;
  limitMemory(growth: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Each of the server's questions and simulators that the page may yet write about, by its id. */
const waiting = new Map<number, (message: ToWorker) => void>();
let lastId = 0;

function tellPage(message: ToPage, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function askPage<Value>(operation: keyof Files, path: string): Promise<Value> {
  const id = ++lastId;
  // Go's os.Root calls its own folder "folder/.".
  tellPage({ type: 'file', id, operation, path: path.replace(/\/\.$/, '') });
  return new Promise((resolve, reject) => {
    waiting.set(id, (answer) => {
      waiting.delete(id);
      if (answer.type === 'file' && answer.code === undefined) {
        resolve(answer.value as Value);
      } else {
        reject(failure(answer.type === 'file' ? answer.code ?? '' : ''));
      }
    });
  });
}

/** Carries bytes between the server and a simulator, whose last message may be a crash. */
function bytesOver(port: MessagePort, onClose?: () => void): Connect {
  return (onData, onCrash) => {
    port.onmessage = ({ data }: MessageEvent<Uint8Array | Crash>) => {
      if (data instanceof Uint8Array) {
        onData(data);
      } else {
        onCrash(data);
      }
    };
    return {
      send: (bytes) => { port.postMessage(bytes, [bytes.buffer]); },
      close: () => {
        port.onmessage = null;
        port.close();
        onClose?.();
      },
    };
  };
}

/** Turns the client's objects into the protocol's frames and back. The server writes each frame in one piece. */
function framesOver(port: MessagePort): Connect {
  return (onData) => {
    port.onmessage = ({ data }) => {
      const body = encoder.encode(JSON.stringify(data));
      onData(encoder.encode(`Content-Length: ${body.length}\r\n\r\n`));
      onData(body);
    };
    return {
      send: (bytes) => {
        const frame = decoder.decode(bytes);
        port.postMessage(JSON.parse(frame.slice(frame.indexOf('\r\n\r\n'))));
      },
      close: () => { port.close(); },
    };
  };
}

const startSimulator: Connect = (onData, onCrash) => {
  const id = ++lastId;
  const { port1: near, port2: far } = new MessageChannel();
  tellPage({ type: 'start-simulator', id, port: far }, [far]);
  waiting.set(id, (message) => {
    if (message.type === 'simulator-failed') {
      onCrash(message.crash);
    }
  });
  return bytesOver(near, () => {
    waiting.delete(id);
    tellPage({ type: 'kill-simulator', id });
  })(onData, onCrash);
};

/** Reads the error that ended Go, or Go's own last words. */
function crashOf(words: string): Crash {
  if (/stack overflow|stack exceeds|call stack size|too much recursion/.test(words)) {
    return { cause: 'deep-recursion', words };
  }
  return { cause: /out of memory/i.test(words) ? 'memory' : '', words: words.trim().split('\n')[0] ?? '' };
}

async function run({ role, module, port, hasFiles }: Start): Promise<void> {
  const die = (words: string): void => {
    if (role === 'server') {
      tellPage({ type: 'crashed', crash: crashOf(words) });
    } else {
      port.postMessage(crashOf(words));
    }
    close();
  };
  // The browser's own stack overflows in whatever callback had entered Go.
  addEventListener('error', (event) => {
    event.preventDefault();
    die(event.message);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    die(String(event.reason));
  });

  let written = '';
  const log = fs.writeSync.bind(fs);
  fs.writeSync = (descriptor, bytes) => {
    written = (written + decoder.decode(bytes)).slice(0, 1024);
    return role === 'server' ? log(descriptor, bytes) : bytes.length;
  };
  if (role === 'server') {
    const ask = hasFiles ? askPage : () => Promise.reject(failure('ENOENT'));
    Object.assign(fs, readingFrom({ stat: (path) => ask('stat', path), read: (path) => ask('read', path), list: (path) => ask('list', path) }));
  }

  const go = new Go();
  go.exit = (code) => {
    if (code !== 0) {
      die(written);
    }
  };
  // Go calls this import whenever its memory has grown, and before it touches the new part.
  const { gojs } = go.importObject;
  const afterGrowth = gojs['runtime.resetMemoryDataView'];
  let mostBytes = Infinity;
  const bytesHeld = (): number => (instance.exports.mem as WebAssembly.Memory).buffer.byteLength;
  gojs['runtime.resetMemoryDataView'] = (stackPointer) => {
    if (bytesHeld() > mostBytes) {
      throw new Error('out of memory');
    }
    afterGrowth?.(stackPointer);
  };
  const instance = await WebAssembly.instantiate(module, go.importObject);

  const loopLspHost: Host = {
    role,
    connect: role === 'server' ? framesOver(port) : bytesOver(port),
    startSimulator,
    limitMemory: (growth) => { mostBytes = bytesHeld() + growth; },
  };
  Object.assign(globalThis, { loopLspHost });
  await go.run(instance);
}

addEventListener('message', ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.type === 'start') {
    void run(message);
  } else {
    waiting.get(message.id)?.(message);
  }
});
