/** Writes the same bytes in every run, as an assumption. */
export function fill(bytes: Uint8Array): Uint8Array;
