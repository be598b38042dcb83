export function kindOf(path: string): 'file' | 'directory' | 'unavailable' | undefined;
export function read(path: string): string;
export function join(folder: string, path: string): string;
export function createRequire(file: string): CallableFunction;
export function isBuiltin(specifier: string): boolean;
