export type Format = 'gzip' | 'deflate' | 'raw';

/** Gives a function that takes the next bytes, and returns the compressed ones that are ready. */
export function newCompressor(format: Format, level: number): (bytes: Uint8Array, then: 'wait' | 'flush' | 'finish') => ArrayBuffer;

/** Reads as much of a whole input as there is. `used` counts the bytes up to its end, once that is found. */
export function decompress(format: Format, input: Uint8Array): {
  output: ArrayBuffer;
  state: 'complete' | 'short' | 'bad header' | 'bad checksum' | 'corrupt';
  used: number;
};

export function crc32(bytes: Uint8Array, start: number): number;
