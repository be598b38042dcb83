// The read-only workspace. Paths are absolute, and the entry file exists even if it has never been saved.

export function stat(path: string): { isDirectory: boolean; size: number } | 'unavailable' | undefined;
export function read(path: string): ArrayBuffer;
export function list(path: string): string[];
/** Ends the run because the path is unavailable. */
export function refuse(path: string): never;
