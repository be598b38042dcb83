// The pages inside <iframe> elements. A scope is what a frame's scripts look their globals up in.

import type { Document, Element } from 'dom/types';

export interface Client {
  /** Says whether the element still waits for this content. */
  isWanted(): boolean;
  /** Takes the new document before it is parsed, and gives its scope. */
  commit(document: Document): object;
  /** The content of another site is not run. */
  loaded(isForeign: boolean): void;
}

/** Gives a document that is complete at once, and runs no script. */
export function blank(scope: object, markup: string): Document;
/** Navigates a frame to its srcdoc or src. */
export function load(element: Element, client: Client): void;
export function close(document: Document): void;
