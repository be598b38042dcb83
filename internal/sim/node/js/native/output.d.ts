type Stream = 'stdout' | 'stderr';

/** Gives a number for the program's present call. It holds in every thread. */
export function place(): number;
/** Records a log for a call that was made earlier. */
export function record(stream: Stream, text: string, place: number): void;
/** Starts a write that races the logs that follow. It is over once the function that it gives has been called. */
export function writeOnPool(stream: Stream, text: string): () => void;
/** Has the console offer its text first. The callback reports whether it took it. */
export function divert(callback: (stream: Stream, text: string) => boolean): void;
/** Makes it an assumption about `name` if a log ever shows this invented text. */
export function assumeIfShown(name: string, text: string): void;
