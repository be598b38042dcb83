export type Part = 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash';
export type Parts = Record<Part | 'href', string>;

/** Gives undefined for a URL that is invalid. */
export function parse(text: string, base?: string): Parts | undefined;
export function update(href: string, part: Part, value: string): Parts;
