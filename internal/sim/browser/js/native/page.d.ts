// The window, its listeners and the loop.

import type { Document } from 'dom/types';

export const url: string;
/** False in a worker. */
export const hasDocument: boolean;
/** Set for a script with no page and no markup. */
export const hasStandIns: boolean;

/** Runs the microtasks if no script is on the stack. */
export function cleanUp(): void;
/** Says that the program could now tell how far loading has got. */
export function watchLoading(): void;
/** Loads dom/unfired.js, which then hears of each listener. */
export function watchContent(): void;
/** Says whether every window has a global of this name, and whether the top page's scripts have made one. */
export function isRealGlobal(name: string): boolean;
export function isDeclared(name: string): boolean;
export function isLoading(): boolean;
/** Says whether the innermost of the program's calls is in an installed package. */
export function isPackageCalling(): boolean;
/** Lists the documents of the frames that the innermost call could be in: none for the top page. */
export function callingDocuments(): Document[];
/** Gives the listener's number. The element is one that has it as an attribute. */
export function noteListener(type: string, callback: unknown, element?: object): number;
/** Calls define, once, when a real on… property of the class named scope is looked for past the object. */
export function onMissingHandler(object: object, scope: string, define: (type: string) => void): void;
/** Assumes, if the page has the attribute, that it does nothing. */
export function ignoreAutofocus(): void;
