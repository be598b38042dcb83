import type { Packet } from 'thread-link';

/** What a worker needs from the Worker object that stands for it. */
export interface Owner {
  name: string;
  isModule: boolean;
  /** Until then nothing can be sent. */
  fetched(isFound: boolean): void;
  receive(packet: Packet): void;
  /** Hears of an error that the worker has not handled, and says whether it is still unhandled. */
  failed(description: string, line: number, column: number): boolean;
}

/** A packet for the thread itself, and not for a port or channel in it, is received in a task of its own. */
type Send = (packet: Packet, isForThread: boolean) => void;

export function start(address: string, owner: Owner): { send: Send; terminate(): void };

// Only inside a worker.
export const name: string;
export const address: string;
export const send: Send;
/** Ends the worker after the running task. */
export function close(): void;
export function importScript(address: string): boolean;
