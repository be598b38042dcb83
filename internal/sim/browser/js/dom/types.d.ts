// The DOM's files are layers, each of which requires only those before it:
//
//   state, collections, mutation         what a node remembers, and the standard's algorithms
//   selectors, markup, attribute-views   reading and writing a tree in other forms
//   focus, forms, toggles, activation    what elements do
//   node, parent, element, controls, html-elements, document   the classes that a program sees
//
// The lower layers know the classes only as these types.

import type { DOMTokenList } from 'dom/attribute-views';
import type { HTMLCollection, NodeList } from 'dom/collections';
import type { Reactions } from 'dom/custom-elements';
import type { Element } from 'dom/element';
import type { Frame } from 'dom/frames';
import type { Node } from 'dom/node';
import type { Point } from 'dom/selection';
import type { Event } from 'event';

export type { Document } from 'dom/document';
export type { Element, Node };

/** A form or one of its controls. Each kind has only some of these. */
export interface Control extends Element {
  type: string;
  name: string;
  value: string;
  checked: boolean;
  selected: boolean;
  required: boolean;
  noValidate: boolean;
  selectedIndex: number;
  form: Control | null;
  control: Control | null;
}

/**
 * Dispatches one of the browser's own events. From a task that is fire, which runs microtasks after
 * each listener, and under a script's call it is sendNow, which does not.
 */
export type Send = (target: object, event: Event) => boolean;

/** What a node remembers beside its attributes. */
export interface State {
  childNodes?: NodeList;
  children?: HTMLCollection;
  classList?: DOMTokenList;
  dataset?: object;
  style?: object;

  // A document's.
  window?: object;
  focused?: Element | null;
  /** The anchor and focus of the selection. It is empty for none, and null once it is not known. */
  selectedPoints?: Point[] | null;
  /** Set for the content of a template, and for a document with no window. */
  isInert?: boolean;

  // A control's.
  value?: string;
  checked?: boolean;
  /** The option of a <select>, or null for none. */
  chosen?: Element | null;
  selection?: [start: number, end: number];
  isSelectionChangeDue?: boolean;
  isBeingClicked?: boolean;

  // What opens and closes.
  isPopoverOpen?: boolean;
  dueToggle?: { oldState: string; cancel(): void };
  returnValue?: string;
  focusedBefore?: Element | null;

  /** Whether a script is async without the attribute. */
  isForcedAsync?: boolean;
  isSheetRequested?: boolean;
  isImagePending?: boolean;
  frame?: Frame;
  shadowRoot?: Node;
  shadowMode?: string;
  /** What each slot of a shadow root shows. */
  assignments?: Map<Node, Node[]>;
  adoptedSheets?: object[];
  /** The offsets from the left and the top, and null once they are not known. */
  scrolled?: number[] | null;
  isAnimated?: boolean;
  reactions?: Reactions;
  /** The name that createElement was given for a customised built-in element. */
  is?: string;

  isStandIn?: boolean;
  hasOwnContent?: boolean;
}
