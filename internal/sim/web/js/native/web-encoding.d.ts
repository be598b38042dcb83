export function encode(text: string): ArrayBuffer;
/** Gives the text, and how many bytes it took. */
export function decode(bytes: Uint8Array, encoding: string, isLast: boolean): [text: string, used: number];
/** These two work on strings of bytes, and give undefined for any other. */
export function toBase64(binary: string): string | undefined;
export function fromBase64(text: string): string | undefined;
