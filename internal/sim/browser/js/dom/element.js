const { inheritHandlers } = require('dom/behaviours');
const { splice, replaceAll, setAttribute } = require('dom/mutation');
const { ChildNode, DocumentFragment } = require('dom/node');
const { ParentNode, SearchById, SearchByName } = require('dom/parent');
const { select } = require('dom/selectors');
const { types, stateOf, documentOf, has, pathOf, shadows } = require('dom/state');
const { expose, exception, include } = require('interface');
const tree = require('native/tree');

/** @import { Destination } from 'dom/scrolling' */
/** @import { Node } from 'dom/types' */

const views = () => require('dom/attribute-views');
const markup = () => require('dom/markup');
const scrolling = () => require('dom/scrolling');

/** @type {Record<string, string>} */
const namespaces = { '': 'http://www.w3.org/1999/xhtml', svg: 'http://www.w3.org/2000/svg', math: 'http://www.w3.org/1998/Math/MathML' };

/**
 * @param {Node} element
 * @param {unknown} name
 */
const attributeName = (element, name) => (tree.namespace(element) ? `${name}` : `${name}`.toLowerCase());

/**
 * The tree keeps an attribute's prefix in the place of its namespace.
 * @param {Node} element
 * @param {unknown} namespace
 * @param {unknown} name
 */
const qualifiedName = (element, namespace, name) => tree.attributeNames(element).find((each) => namespace && each.endsWith(`:${name}`)) ?? `${name}`;

/**
 * @param {Node} element
 * @param {unknown} position
 * @param {(parent: Node) => Node} build
 */
function insertAdjacent(element, position, build) {
  const place = ['beforebegin', 'afterend', 'afterbegin', 'beforeend'].indexOf(`${position}`.toLowerCase());
  if (place < 0) throw exception('SyntaxError', `The value provided ('${position}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`);
  const parent = place < 2 ? tree.parent(element) : element;
  if (parent) splice(parent, build(parent), [element, tree.next(element), tree.first(element), null][place]);
}

class ShadowRoot extends DocumentFragment {
  get host() { return /** @type {Element} */ (tree.host(this)); }
  get mode() { return stateOf(this).shadowMode; }
  get innerHTML() { return markup().innerMarkup(this); }
  set innerHTML(text) { replaceAll(this, markup().parse(this.host, text)); }
  get adoptedStyleSheets() { return (stateOf(this).adoptedSheets ??= []); }
  set adoptedStyleSheets(sheets) { stateOf(this).adoptedSheets = [...sheets]; }
  get activeElement() { return pathOf(stateOf(documentOf(this)).focused ?? null).find((node) => node !== this && tree.root(node) === this) ?? null; }
}

class Element extends ChildNode {
  get nodeType() { return /** @type {number} */ (types.ELEMENT); }
  get localName() { return tree.data(this); }
  get namespaceURI() { return namespaces[tree.namespace(this)]; }
  get tagName() { return tree.namespace(this) ? this.localName : this.localName.toUpperCase(); }
  get nodeName() { return this.tagName; }
  /** @returns {object} */
  get classList() { return (stateOf(this).classList ??= views().newClassList(this)); }
  set classList(value) { this.setAttribute('class', value); }
  /** @returns {object} */
  get dataset() { return (stateOf(this).dataset ??= views().newDataset(this)); }
  /** @returns {object} */
  get style() { return (stateOf(this).style ??= views().newStyle(this)); }
  set style(text) { Reflect.set(this.style, 'cssText', text); }
  /** @returns {object} */
  get attributes() { return views().attributeList(this); }
  get innerHTML() { return markup().innerMarkup(this); }
  set innerHTML(text) { replaceAll(this.localName === 'template' ? tree.content(this) : this, markup().parse(this, text)); }
  get outerHTML() { return markup().outerMarkup(this); }
  set outerHTML(text) {
    const parent = tree.parent(this);
    if (parent) splice(parent, markup().parse(parent, text), tree.next(this), [this]);
  }

  /** @returns {number} */
  get scrollTop() { return scrolling().offsetOf(this, 1); }
  set scrollTop(top) { scrolling().scrollNode(this, [{ top }]); }
  /** @returns {number} */
  get scrollLeft() { return scrolling().offsetOf(this, 0); }
  set scrollLeft(left) { scrolling().scrollNode(this, [{ left }]); }

  scroll(/** @type {Destination} */ ...destination) { scrolling().scrollNode(this, destination); }
  scrollTo(/** @type {Destination} */ ...destination) { scrolling().scrollNode(this, destination); }
  scrollBy(/** @type {Destination} */ ...destination) { scrolling().scrollNode(this, destination, true); }
  scrollIntoView() { scrolling().scrollIntoView(this); }

  /** @returns {Node | null} */
  get shadowRoot() {
    const { shadowRoot } = stateOf(this);
    return shadowRoot && stateOf(shadowRoot).shadowMode === 'open' ? shadowRoot : null;
  }

  /**
   * @param {{mode: string}} options
   * @returns {Node}
   */
  attachShadow({ mode }) {
    if (stateOf(this).shadowRoot) {
      throw exception('NotSupportedError', "Failed to execute 'attachShadow' on 'Element': Shadow root cannot be created on a host which already hosts a shadow tree.");
    }
    const root = (stateOf(this).shadowRoot = Object.setPrototypeOf(tree.create(types.FRAGMENT, ''), ShadowRoot.prototype));
    tree.setHost(root, this);
    stateOf(root).shadowMode = mode;
    shadows.exist = true;
    require('dom/slots');
    return root;
  }

  getAttributeNames() { return tree.attributeNames(this); }
  hasAttributes() { return tree.attributeNames(this).length > 0; }

  /** @param {unknown} name */
  getAttribute(name) { return tree.attribute(this, attributeName(this, name)); }

  /** @param {unknown} name */
  hasAttribute(name) { return has(this, attributeName(this, name)); }

  /** @param {unknown} name */
  removeAttribute(name) { setAttribute(this, attributeName(this, name), null); }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  setAttribute(name, value) {
    if (/^$|[\s/>=]/.test(`${name}`)) throw exception('InvalidCharacterError', `Failed to execute 'setAttribute' on 'Element': '${name}' is not a valid attribute name.`);
    setAttribute(this, attributeName(this, name), `${value}`);
  }

  /**
   * @param {unknown} _namespace
   * @param {unknown} name
   * @param {unknown} value
   */
  setAttributeNS(_namespace, name, value) { setAttribute(this, `${name}`, `${value}`); }

  /**
   * @param {unknown} namespace
   * @param {unknown} name
   */
  getAttributeNS(namespace, name) { return tree.attribute(this, qualifiedName(this, namespace, name)); }

  /**
   * @param {unknown} namespace
   * @param {unknown} name
   */
  removeAttributeNS(namespace, name) { setAttribute(this, qualifiedName(this, namespace, name), null); }

  /**
   * @param {unknown} name
   * @param {unknown} [force]
   */
  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (Boolean(force) !== this.hasAttribute(name)) setAttribute(this, attributeName(this, name), force ? '' : null);
    return Boolean(force);
  }

  /** @param {unknown} selector */
  matches(selector) { return select(tree.matches, this, selector); }

  /**
   * @param {unknown} selector
   * @returns {Element | null}
   */
  closest(selector) { return select(tree.closest, this, selector); }

  /**
   * @param {unknown} position
   * @param {unknown} text
   */
  insertAdjacentHTML(position, text) { insertAdjacent(this, position, (parent) => markup().parse(parent, text)); }

  /**
   * @param {unknown} position
   * @param {unknown} text
   */
  insertAdjacentText(position, text) { insertAdjacent(this, position, () => tree.create(types.TEXT, `${text}`)); }

  /**
   * @param {unknown} position
   * @param {Node} element
   */
  insertAdjacentElement(position, element) {
    insertAdjacent(this, position, () => element);
    return element;
  }

  /**
   * @param {unknown} keyframes
   * @param {import('dom/animation').Options} [options]
   * @returns {object}
   */
  animate(keyframes, options) { return require('dom/animation').animate(this, keyframes, options); }

  /** @returns {object[]} */
  getAnimations({ subtree = false } = {}) { return require('dom/animation').animationsOf(this, subtree); }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return markup().startTag(this);
  }
}

class HTMLElement extends Element {
  // Only a custom element is constructed, and it is an object that the tree has made.
  // @ts-expect-error
  constructor() {
    return /** @type {HTMLElement} */ (require('dom/custom-elements').construct(new.target));
  }

  // Which text shows, and where its lines break, is a matter of layout unless it is plain.
  get innerText() {
    const text = tree.text(this);
    if (!this.isConnected) return text;
    if (tree.selectFirst(this, ':not(a, b, i, em, span, strong, code)')) host.stop('browser.inner-text');
    return text.replace(/[ \t\r\n]+/g, ' ').trim();
  }

  set innerText(text) {
    const fragment = tree.create(types.FRAGMENT, '');
    for (const part of (text === null ? '' : `${text}`).split(/(\n)/).filter(Boolean)) {
      tree.insert(fragment, part === '\n' ? tree.create(types.ELEMENT, 'br', '') : tree.create(types.TEXT, part), null);
    }
    replaceAll(this, fragment);
  }

  get tabIndex() { return Number(this.getAttribute('tabindex') ?? (require('dom/focus').isFocusable(this) ? 0 : -1)); }
  set tabIndex(index) { this.setAttribute('tabindex', index); }
  get contentEditable() { return this.getAttribute('contenteditable')?.replace(/^$/, 'true') ?? 'inherit'; }
  set contentEditable(value) { this.setAttribute('contenteditable', value); }
  get isContentEditable() { return /^(|true|plaintext-only)$/i.test(tree.closest(this, '[contenteditable]')?.getAttribute('contenteditable') ?? 'false'); }
  get popover() { return this.getAttribute('popover')?.replace(/^$/, 'auto') ?? null; }
  set popover(kind) { setAttribute(this, 'popover', kind === null ? null : `${kind}`); }

  /** @param {import('event').Event} event */
  dispatchEvent(event) {
    const send = () => super.dispatchEvent(event);
    const isClick = event?.type === 'click' && event instanceof require('window-events').MouseEvent;
    return isClick ? require('dom/activation').dispatchClick(this, event, send) : send();
  }

  click() { require('dom/activation').click(this); }
  focus() { require('dom/focus').focus(this); }
  blur() { require('dom/focus').blur(this); }
  showPopover() { require('dom/toggles').callPopover(this, 'showPopover', true); }
  hidePopover() { require('dom/toggles').callPopover(this, 'hidePopover', false); }

  /** @param {boolean | {force?: boolean}} [options] */
  togglePopover(options) { return require('dom/toggles').callPopover(this, 'togglePopover', typeof options === 'object' ? options.force : options); }
}

class SVGElement extends Element {}
class MathMLElement extends Element {}

/**
 * Gives a class properties that mirror attributes: as text, or as flags that are there or not.
 * @param {{prototype: object}} constructor
 * @param {string[]} texts
 * @param {string[]} [flags]
 */
function reflect({ prototype }, texts, flags = []) {
  for (const property of [...texts, ...flags]) {
    const [name, isFlag] = [property.toLowerCase().replace(/^html|^default|(?<=^class)name/, ''), flags.includes(property)];
    Object.defineProperty(prototype, property, {
      configurable: true,
      get() { return isFlag ? has(this, name) : (tree.attribute(this, name) ?? ''); },
      set(value) { setAttribute(this, name, isFlag ? (value ? '' : null) : `${value}`); },
    });
  }
}

include(DocumentFragment, ParentNode, SearchById);
include(Element, ParentNode, SearchByName);
reflect(Element, ['id', 'className', 'slot']);
reflect(HTMLElement, ['title', 'lang', 'dir', 'accessKey', 'nonce'], ['hidden', 'inert', 'autofocus']);
// A package's measurements are invented. The program's own are left to the guard behind the prototype.
for (const side of ['Width', 'Height']) {
  Object.defineProperty(HTMLElement.prototype, `offset${side}`, {
    configurable: true,
    get() {
      if (!require('native/page').isPackageCalling()) return Reflect.get(Object.getPrototypeOf(HTMLElement.prototype), `offset${side}`);
      return require('dom/boxes').hasBox(this) ? require('dom/boxes').orInvented(undefined) : 0;
    },
  });
}
inheritHandlers(Element, ['Element', 'HTMLElement']);
expose({ ShadowRoot, Element, HTMLElement, SVGElement, MathMLElement });

module.exports = { ShadowRoot, Element, HTMLElement, SVGElement, MathMLElement, namespaces, reflect };
