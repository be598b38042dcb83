const { types, exception, splice, replaceAll, setAttribute } = require('dom/mutation');
const { ChildNode, stateOf } = require('dom/node');
const { ParentNode, SearchByName, include, select } = require('dom/parent');
const { defineHandlers } = require('event-target');
const { expose } = require('interface');
const tree = require('native/tree');
const { handlerTypes } = require('window');

const views = () => require('dom/attribute-views');

/**
 * @param {object} element
 * @param {unknown} name
 */
const attributeName = (element, name) => (tree.namespace(element) ? `${name}` : `${name}`.toLowerCase());

/**
 * Parses markup as the content of an element. Its scripts will never run.
 * @param {any} context
 * @param {unknown} markup
 */
function parse(context, markup) {
  const fragment = tree.parse(context.nodeType === types.ELEMENT ? context : tree.create(types.ELEMENT, 'body', ''), markup === null ? '' : `${markup}`);
  for (const script of tree.selectAll(fragment, 'script')) stateOf(script).isStarted = true;
  for (const image of tree.selectAll(fragment, 'img[src]')) require('native/page').loadImage(image, image.getAttribute('src'));
  // Meeting an element turns its on… attributes into handlers.
  tree.selectAll(fragment, '[onclick], [onchange], [oninput], [onsubmit]');
  return fragment;
}

/**
 * @param {any} element
 * @param {unknown} position
 * @param {(parent: object) => unknown} build
 */
function insertAdjacent(element, position, build) {
  const method = new Map([['beforebegin', 'before'], ['afterbegin', 'prepend'], ['beforeend', 'append'], ['afterend', 'after']]).get(`${position}`.toLowerCase());
  if (!method) throw exception('SyntaxError', `The value provided ('${position}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`);
  const parent = method.endsWith('pend') ? element : tree.parent(element);
  if (parent) element[method](build(parent));
}

class Element extends ChildNode {
  get nodeType() { return types.ELEMENT; }
  get localName() { return tree.data(this); }
  get tagName() { return tree.namespace(this) ? this.localName : this.localName.toUpperCase(); }
  get nodeName() { return this.tagName; }
  get classList() { return (stateOf(this).classList ??= views().newClassList(this)); }
  set classList(value) { this.setAttribute('class', value); }
  get dataset() { return (stateOf(this).dataset ??= views().newDataset(this)); }
  get style() { return (stateOf(this).style ??= views().newStyle(this)); }
  set style(text) { this.style.cssText = text; }
  get innerHTML() { return require('dom/markup').innerMarkup(this); }
  set innerHTML(markup) { replaceAll(this.localName === 'template' ? tree.content(this) : this, parse(this, markup)); }
  get outerHTML() { return require('dom/markup').outerMarkup(this); }
  set outerHTML(markup) { if (tree.parent(this)) splice(tree.parent(this), parse(tree.parent(this), markup), tree.next(this), [this]); }

  /** @returns {string[]} */
  getAttributeNames() { return tree.attributeNames(this); }
  hasAttributes() { return tree.attributeNames(this).length > 0; }

  /** @param {unknown} name */
  getAttribute(name) { return tree.attribute(this, attributeName(this, name)); }

  /** @param {unknown} name */
  hasAttribute(name) { return this.getAttribute(name) !== null; }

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
   * @param {unknown} name
   * @param {unknown} [force]
   */
  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (!force) this.removeAttribute(name);
    else if (!this.hasAttribute(name)) this.setAttribute(name, '');
    return Boolean(force);
  }

  /** @param {unknown} selector */
  matches(selector) { return select('matches', this, selector); }

  /**
   * @param {unknown} selector
   * @returns {Element | null}
   */
  closest(selector) { return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null); }

  /**
   * @param {unknown} position
   * @param {unknown} markup
   */
  insertAdjacentHTML(position, markup) { insertAdjacent(this, position, (parent) => parse(parent, markup)); }

  /**
   * @param {unknown} position
   * @param {unknown} text
   */
  insertAdjacentText(position, text) { insertAdjacent(this, position, () => `${text}`); }

  /**
   * @param {unknown} position
   * @param {unknown} element
   */
  insertAdjacentElement(position, element) {
    insertAdjacent(this, position, () => element);
    return element;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return require('dom/markup').startTag(this);
  }
}

class HTMLElement extends Element {
  constructor() {
    host.unmodelled('a custom element');
    super();
  }

  // Which text shows, and where its lines break, is a matter of layout unless it is plain.
  get innerText() {
    const text = tree.text(this);
    if (!this.isConnected) return text;
    if (tree.selectFirst(this, ':not(a, b, i, em, span, strong, code)')[0]) host.unmodelled('innerText of an element with blocks in it');
    return text.replace(/[ \t\r\n]+/g, ' ').trim();
  }

  set innerText(text) {
    const fragment = tree.create(types.FRAGMENT, '');
    for (const part of (text === null ? '' : `${text}`).split(/(\n)/).filter(Boolean)) {
      tree.insert(fragment, part === '\n' ? tree.create(types.ELEMENT, 'br', '') : tree.create(types.TEXT, part), null);
    }
    replaceAll(this, fragment);
  }

  get tabIndex() { return Number(this.getAttribute('tabindex') ?? (require('dom/input').isFocusable(this) ? 0 : -1)); }
  set tabIndex(index) { this.setAttribute('tabindex', index); }

  /** @param {any} event */
  dispatchEvent(event) {
    const send = () => super.dispatchEvent(event);
    const isClick = event?.type === 'click' && event instanceof require('window-events').MouseEvent;
    return isClick ? require('dom/input').dispatchClick(this, event, send) : send();
  }

  click() { require('dom/input').clickByScript(this); }
  focus() { require('dom/input').focusByScript(this); }
  blur() { require('dom/input').blurByScript(this); }
}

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
      get() { return isFlag ? tree.attribute(this, name) !== null : (tree.attribute(this, name) ?? ''); },
      set(value) { setAttribute(this, name, isFlag ? (value ? '' : null) : `${value}`); },
    });
  }
}

include(Element, ParentNode, SearchByName);
reflect(Element, ['id', 'className']);
reflect(HTMLElement, ['title', 'lang', 'dir'], ['hidden']);
defineHandlers(Element.prototype, handlerTypes);

module.exports = { ...expose({ Element, HTMLElement }), reflect, parse };
