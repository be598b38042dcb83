/** Gives a fresh copy of one of Node's tables, as they are on Linux. */
export function table(name: 'errno' | 'signals' | 'priority' | 'fs' | 'zlib' | 'http2' | 'crypto' | 'performance'): Record<string, number>;
/** Gives the flags that NODE_OPTIONS may hold. */
export function table(name: 'flags'): string[];
/** Gives the name of each HTTP status, by its number. */
export function table(name: 'statuses'): Record<number, string | undefined>;
