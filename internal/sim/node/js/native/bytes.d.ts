// Encodings go by the names that internal/encodings.js gives.

export function encode(text: string, encoding: string): ArrayBuffer;
export function decode(bytes: Uint8Array, encoding: string): string;
export function toPunycode(domain: string): string;
export function fromPunycode(domain: string): string;
