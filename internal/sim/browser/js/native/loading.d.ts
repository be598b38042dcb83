// The parser and what it loads. Each function works on the page that its node is in.

import type { Element, Node } from 'dom/types';

export function readyState(document: Node): string;
export function isParsing(document: Node): boolean;
export function currentScript(document: Node): Element | null;
/** Gives the function of an attribute that is in the page's own source. */
export function compileHandler(element: Node, type: string): ((event: unknown) => unknown) | null;
/** Inserts the body ahead of its turn. */
export function openBody(document: Node): void;
export function insertScript(script: Node, keepsOrder: boolean): void;
export function hasStarted(script: Node): boolean;
export function markStarted(script: Node): void;
export function loadImage(image: Node, address: string): void;
export function loadSheet(link: Node, address: string): void;
/** Runs the program's code for the parser, between two microtask checkpoints. */
export function runAsParser(api: string, callback: () => void): void;
