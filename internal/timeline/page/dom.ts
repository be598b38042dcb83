// Elements are only ever built from nodes and strings, never from markup, so a program's text stays text.

type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const result = element('button', { type: 'button', ...attributes }, ...children);
  result.addEventListener('click', onClick);
  return result;
}

function fill<Result extends Element>(target: Result, attributes: Attributes, children: Child[]): Result {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) {
      target.setAttribute(name, String(value));
    }
  }
  target.append(...children.filter((child) => child !== false && child !== undefined));
  return target;
}

export function required(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`The page has no element #${id}.`);
  }
  return found;
}

/** Draws `code` between backticks in one of our own sentences. */
export function prose(sentence: string): (Node | string)[] {
  return sentence.split('`').map((part, index) => (index % 2 === 1 ? element('code', {}, part) : part));
}

/**
 * Keeps a parent's children in step with a list of keys. A child whose key stays is left alone, so
 * that it keeps the focus, and a click on it still lands while the timeline plays.
 */
export class KeyedList<Key> {
  private children = new Map<Key, HTMLElement>();

  constructor(private readonly parent: HTMLElement) {}

  update(keys: Key[], create: (key: Key) => HTMLElement): void {
    const next = new Map(keys.map((key) => [key, this.children.get(key) ?? create(key)]));
    for (const [key, child] of this.children) {
      if (!next.has(key)) {
        child.remove();
      }
    }
    let cursor = this.parent.firstElementChild;
    for (const child of next.values()) {
      if (child === cursor) {
        cursor = cursor.nextElementSibling;
      } else {
        this.parent.insertBefore(child, cursor);
      }
    }
    this.children = next;
  }

  get(key: Key): HTMLElement | undefined {
    return this.children.get(key);
  }
}

/** Returns the whole numbers from start up to, but not including, end. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** Reads an item that the data guarantees to be there. */
export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) {
    throw new RangeError(`There is no item ${index} among ${items.length}.`);
  }
  return item;
}
