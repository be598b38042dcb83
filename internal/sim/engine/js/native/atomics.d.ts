/** Lets the other threads catch up before an operation on memory that they may share. */
export function touchSharedMemory(): void;
/** Blocks this thread, and reports whether another woke it before the time was over. */
export function wait(buffer: ArrayBufferLike, offset: number, milliseconds: number): boolean;
/** Wakes threads that wait on a cell, and counts them. */
export function notify(buffer: ArrayBufferLike, offset: number, most: number): number;
/** Gives another buffer over the same bytes. */
export function alias(buffer: ArrayBufferLike): ArrayBuffer;
