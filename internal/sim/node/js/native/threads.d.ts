// What crosses between threads is nothing but arrays, buffers and primitives.

type Packet = import('thread-link').Packet;

export interface Thread {
  id: number;
  send(packet: Packet): void;
  /** Stops the thread, and reports what it was doing. */
  terminate(): 'starting' | 'running' | 'over';
}

/** Runs a file, or else code as if it were that file. `setUp` becomes the new thread's `parent.setUp`. */
export function start(file: string, code: string | undefined, setUp: import('thread-link').Packed, receive: (packet: Packet) => void): Thread;

/** Is undefined in the main thread. */
export const parent: { id: number; setUp: import('thread-link').Packed; send(packet: Packet): void } | undefined;

/** Receives what other threads have sent by now, without waiting for the poll phase. */
export function takeMail(): void;
