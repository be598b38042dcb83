/** A Buffer, with the methods that the modules themselves use. */
interface Bytes extends Uint8Array<ArrayBuffer> {
  toString(encoding?: string, start?: number, end?: number): string;
  subarray(start?: number, end?: number): Bytes;
  slice(start?: number, end?: number): Bytes;
  equals(other: Uint8Array): boolean;
  fill(value: unknown, ...rest: (string | number | undefined)[]): this;
  indexOf(value: unknown, offset?: number | string, encoding?: string): number;
  includes(value: unknown, offset?: number | string, encoding?: string): boolean;
}

interface StringDecoder {
  encoding: string;
  write(chunk: unknown): string;
  end(chunk?: unknown): string;
}
