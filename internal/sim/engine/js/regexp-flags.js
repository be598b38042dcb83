// Regular expressions with the flag d or v, made of ones that the interpreter has.

const { hide } = require('builtins');

const Plain = require('native/reflection').intrinsic('RegExp');
const { exec } = Plain.prototype;

/**
 * Starts each group with one more, which captures the rest of the input and so tells where the group starts.
 * @param {string} source
 */
function withMarkers(source) {
  /** @type {boolean[]} */
  const open = [];
  /** @type {(string | undefined)[]} */
  const names = [undefined];
  const marked = source.replace(/\\([1-9]\d*)|\\[^]|\[(?:\\[^]|[^\]\\])*\]|\(\?<([^=!>][^>]*)>|\(\??|\)/g, (token, /** @type {string=} */ reference, /** @type {string=} */ name) => {
    if (reference) return `\\${2 * Number(reference) - 1}`;
    if (token === ')') return open.pop() ? '))' : token;
    if (token[0] !== '(') return token;
    open.push(token !== '(?');
    if (token === '(?') return token;
    names.push(name);
    return `${token}(?=([^]*))(?:`;
  });
  return { marked, names };
}

class Flagged extends Plain {
  #source;
  #flags;
  #plain;
  /** @type {{pattern: RegExp, names: (string | undefined)[]} | undefined} */
  #locator;

  /**
   * @param {string | RegExp} pattern
   * @param {string} flags
   */
  constructor(pattern, flags) {
    const source = typeof pattern === 'object' ? pattern.source : `${pattern ?? ''}` || '(?:)';
    if (/[^dgimsuvy]|(.).*\1|u.*v|v.*u/.test(flags)) throw new SyntaxError(`Invalid flags supplied to RegExp constructor '${flags}'`);
    const plainSource = flags.includes('v') ? require('regexp-sets').withoutSets(source) : source;
    const plainFlags = flags.replace('d', '').replace('v', 'u');
    super(plainSource, plainFlags);
    this.#source = flags.includes('v') ? source.replace(/\\[^]|\//g, (found) => (found === '/' ? '\\/' : found)) : super.source;
    this.#plain = () => new Plain(plainSource, plainFlags);
    this.#flags = [...flags].sort().join('');
    if (flags.includes('d')) {
      const { marked, names } = withMarkers(plainSource);
      this.#locator = { pattern: new Plain(marked, `${plainFlags.replace(/[gy]/g, '')}y`), names };
    }
  }

  get source() { return this.#source; }
  get flags() { return this.#flags; }
  get hasIndices() { return this.#flags.includes('d'); }
  get unicodeSets() { return this.#flags.includes('v'); }

  toString() {
    return `/${this.#source}/${this.#flags}`;
  }

  // The interpreter's own two would copy the pattern with flags that it lacks.

  /**
   * @param {string} text
   * @param {number} [limit]
   */
  [Symbol.split](text, limit) {
    return this.#plain()[Symbol.split](text, limit);
  }

  /**
   * @param {string} text
   * @returns {Generator<RegExpExecArray, undefined>}
   */
  *[Symbol.matchAll](text) {
    const copy = Object.assign(new Flagged(this.#source, this.#flags), { lastIndex: this.lastIndex });
    for (let match = copy.exec(text); match; match = this.global ? copy.exec(text) : null) {
      if (match[0] === '') copy.lastIndex += /[uv]/.test(this.#flags) && (match.input.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
      yield match;
    }
  }

  /** @param {string} text */
  exec(text) {
    const match = exec.call(this, text);
    if (match && this.unicodeSets && /\\p\{(RGI|Basic)_/.test(this.#source) && /[^\0-\xa8]/.test(match[0])) host.assume('engine.emoji-sequences');
    if (!match || !this.#locator) return match;
    const { pattern, names } = this.#locator;
    pattern.lastIndex = match.index;
    const marked = exec.call(pattern, match.input) ?? match;
    const indices = match.map((group, number) => {
      if (group === undefined) return undefined;
      const start = number === 0 ? match.index : match.input.length - marked[2 * number].length;
      return [start, start + group.length];
    });
    /** @type {Record<string, number[] | undefined> | undefined} */
    const groups = match.groups && Object.create(null);
    names.forEach((name, number) => {
      if (name && groups) groups[name] ??= indices[number];
    });
    return Object.assign(match, { indices: Object.assign(indices, { groups }) });
  }
}

hide(Flagged.prototype, 'constructor', RegExp);

/**
 * @param {string | RegExp} pattern
 * @param {string} flags
 */
function create(pattern, flags) {
  return new Flagged(pattern, flags);
}

module.exports = { create };
