// The server that a page came from. Its root is the page's folder.

/** The page's file name. */
export const page: string;
/** Gives undefined if there is no such file. */
export function read(path: string): ArrayBuffer | undefined;
/** Says whether the program has used one of the simulator's modules. */
export function isLoaded(module: string): boolean;
