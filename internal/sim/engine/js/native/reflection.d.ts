// What JavaScript cannot see by itself.

/** Gives the target and handler of a program's proxy, which are null once it is revoked. */
export function proxyParts(value: unknown): [object, object] | [null, null] | undefined;
/** Counts the columns that text takes in a terminal. */
export function width(text: string): number;
/** Gives the text that a function was compiled to, with `async` in front where it belongs. */
export function compiledText(callable: object): string;
/** Gives the iterator that `for await` would use. */
export function asyncIteratorOf(iterable: unknown): AsyncIterator<unknown>;
/** Gives one of the language's globals as the interpreter made it. */
export function intrinsic<Name extends keyof typeof globalThis>(name: Name): (typeof globalThis)[Name];
/** Runs a text as a script in the global scope. */
export function evaluate(code: string): unknown;
