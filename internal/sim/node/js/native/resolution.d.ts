// What the `module` module needs from the loader.

export function createRequire(importer: string | URL): (specifier: string) => unknown;
export function isBuiltin(specifier: string): boolean;
export function builtinNames(): string[];
/** Lists the node_modules folders that a file in a folder looks in. */
export function packageFolders(folder: string): string[];
export function resolve(specifier: string, parent?: object, options?: {paths?: string[]}): string;
export function load(specifier: string, parent?: object): unknown;
/** Has each `require` ask first. It goes its own way if it gets nothing. */
export function offerRequests(callback: (specifier: string, parent: object) => {exports: unknown} | undefined): void;

/** Is require.cache. */
export const cache: Record<string, object>;
/** Is the prototype of each `module`. */
export const prototype: object;
