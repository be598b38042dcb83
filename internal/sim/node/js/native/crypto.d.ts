/** Gives the size of a digest, or undefined for a hash that has no model. */
export function sizeOf(hash: string): number | undefined;
/** Is an HMAC if there is a key. */
export function digest(hash: string, data: Uint8Array, key?: Uint8Array): ArrayBuffer;
export function random(size: number): ArrayBuffer;
export function pbkdf2(secret: Uint8Array, salt: Uint8Array, size: number, hash: string, iterations: number): ArrayBuffer;
export function scrypt(secret: Uint8Array, salt: Uint8Array, size: number, cost: number, blockSize: number, lanes: number): ArrayBuffer;
export function hkdf(secret: Uint8Array, salt: Uint8Array, size: number, hash: string, info: Uint8Array): ArrayBuffer;
/** Converts a whole message. GCM always encrypts, and adds its tag of 16 bytes. */
export function aes(mode: string, decrypts: boolean, key: Uint8Array, vector: Uint8Array, input: Uint8Array, additional: Uint8Array): ArrayBuffer;
