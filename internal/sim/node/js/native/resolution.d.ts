// What the `module` module needs from the loader.

export function createRequire(importer: string | URL): (specifier: string) => unknown;
export function isBuiltin(specifier: string): boolean;
