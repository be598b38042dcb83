// The nodes of all documents. It changes a tree as it is told: the checks, the mutation records and
// all else that the DOM standard adds are in dom/.

import type { Document, Element, Node } from 'dom/types';

/** What Go asks of the DOM's JavaScript. */
export interface Client {
  prototypeFor(nodeType: number, kind: string, namespace: string): object;
  /** Turns the on… attributes of an element that is met for the first time into handlers. */
  adoptHandlers(element: Element): void;
  noteParsed(node: Node): void;
  fireLoadingEvent(document: Document, type: string): void;
  fireSimpleEvent(target: Element, type: string): void;
  fireAtImage(image: Element, type: string, isInvented: boolean): void;
  fireAtLink(link: Element, type: string, isInvented: boolean): void;
}

export function start(client: Client): void;
/** The document of the top page. */
export function top(): Document;
/** Charges the run for a mutation record. */
export function chargeRecord(): void;
/** The middle of the name of each element's class. */
export const elementKinds: string[];

export function isNode(value: unknown): value is Node;
export function create(nodeType: 1, name: string, namespace: string): Element;
export function create(nodeType: number, data: string, namespace?: string): Node;
/** Gives a fragment of the markup, read as the content of an element. */
export function parse(context: Node, markup: string): Node;

export function parent(node: Node): Node | null;
export function first(node: Node): Node | null;
export function last(node: Node): Node | null;
export function next(node: Node): Node | null;
export function previous(node: Node): Node | null;
export function children(node: Node): Node[];
export function root(node: Node): Node;
/** The root beyond any shadow roots. */
export function outermost(node: Node): Node;
export function host(shadowRoot: Node): Element | null;
export function content(template: Node): Node;
/** An element's name, or the text of a text node or comment. */
export function data(node: Node): string;
/** Empty for HTML. */
export function namespace(node: Node): string;
export function text(node: Node): string;
export function attribute(element: Node, name: string): string | null;
export function attributeNames(element: Node): string[];

export function insert(parent: Node, node: Node, before: Node | null): void;
export function remove(node: Node): void;
export function setData(node: Node, data: string): void;
export function setHost(shadowRoot: Node, host: Element): void;
/** A value of null removes the attribute. */
export function setAttribute(element: Node, name: string, value: string | null): void;

/** Gives null for a selector that cannot be parsed. The other queries take only those that can. */
export function matches(node: Node, selector: string): boolean | null;
export function selectAll<Found extends Element = Element>(root: Node, selector: string): Found[];
export function selectFirst<Found extends Element = Element>(root: Node, selector: string): Found | null;
export function closest<Found extends Element = Element>(node: Node, selector: string): Found | null;
/** Looks at the elements outside the document too. */
export function everMatched(node: Node, selector: string): boolean;
