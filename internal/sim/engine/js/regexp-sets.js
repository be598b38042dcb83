// Rewrites the classes of a pattern with the flag v, which may nest, subtract and intersect, for the flag u.

const escape = /\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}(?:\\u[dD][c-fC-F][\da-fA-F]{2})?|x[\da-fA-F]{2}|c[a-zA-Z]|[^])/uy;

const emoji = '(?:\\p{Emoji_Modifier_Base}\\p{Emoji_Modifier}|\\p{Emoji_Presentation}|\\p{Extended_Pictographic}\\uFE0F)';
const keycap = '[#*0-9]\\uFE0F\\u20E3';
const flag = '[\\u{1F1E6}-\\u{1F1FF}]{2}';
const taggedFlag = '\\u{1F3F4}[\\u{E0061}-\\u{E007A}]+\\u{E007F}';

/** The properties of strings, by the form of their members. @type {Record<string, string | undefined>} */
const propertiesOfStrings = {
  '\\p{Emoji_Keycap_Sequence}': `(?:${keycap})`,
  '\\p{RGI_Emoji}': `(?:${keycap}|${flag}|${taggedFlag}|${emoji}(?:\\u200D${emoji})*)`,
};

class SetReader {
  #source;
  #at = 0;

  /** @param {string} source */
  constructor(source) {
    this.#source = source;
  }

  pattern() {
    let result = '';
    while (this.#at < this.#source.length) result += this.#skip('[') ? this.#set() : this.#character().replace(/^\\p.*/, (property) => propertiesOfStrings[property] ?? property);
    return result;
  }

  /** @param {string} text */
  #skip(text) {
    const isThere = this.#source.startsWith(text, this.#at);
    if (isThere) this.#at += text.length;
    return isThere;
  }

  /** @param {string} complaint */
  #fail(complaint) {
    return new SyntaxError(`Invalid regular expression: /${this.#source}/v: ${complaint}`);
  }

  #character() {
    const code = this.#source.codePointAt(this.#at);
    if (code === undefined) throw this.#fail('Unterminated character class');
    escape.lastIndex = this.#at;
    const text = escape.exec(this.#source)?.[0] ?? String.fromCodePoint(code);
    this.#at += text.length;
    if (/^\\p\{(RGI_Emoji_\w+|RGI_Modifier_\w+|Basic_Emoji)/.test(text)) host.unmodelled(text);
    return text;
  }

  /** Reads a character of a class, and writes it so that it is safe anywhere in one. */
  #member() {
    const text = this.#character();
    if (/^[()[\]{}/|-]$/.test(text)) throw this.#fail('Invalid character in character class');
    return /^\\?[ -/:-@[-`{-~]$/.test(text) ? `\\x${text.charCodeAt(text.length - 1).toString(16)}` : text;
  }

  /** @returns {{length: number, pattern: string}[]} The alternatives. */
  #operand() {
    if (this.#skip('[')) return [{ length: 1, pattern: this.#set() }];
    if (this.#skip('\\q{')) {
      const strings = [{ length: 0, pattern: '' }];
      while (!this.#skip('}')) {
        if (this.#skip('|')) strings.unshift({ length: 0, pattern: '' });
        else strings[0] = { length: strings[0].length + 1, pattern: `${strings[0].pattern}[${this.#member()}]` };
      }
      return strings;
    }
    const first = this.#member();
    const strings = propertiesOfStrings[first];
    if (strings) return [{ length: 3, pattern: strings }];
    const isRange = !this.#source.startsWith('--', this.#at) && this.#skip('-');
    return [{ length: 1, pattern: isRange ? `[${first}-${this.#member()}]` : `[${first}]` }];
  }

  /** @returns {string} */
  #set() {
    const isNegated = this.#skip('^');
    /** @type {{length: number, pattern: string}[]} */
    let alternatives = [];
    /** A class is one union, subtraction or intersection, and never a mix. @type {string[]} */
    const tests = [];
    while (!this.#skip(']')) {
      const test = this.#skip('--') ? '?!' : this.#skip('&&') ? '?=' : '';
      if (tests.push(test) > 2 && test !== tests[1]) throw this.#fail('Invalid set operation in character class');
      const operand = this.#operand();
      if (!test) alternatives.push(...operand);
      else alternatives = alternatives.map(({ length, pattern }) => ({ length, pattern: `(${test}${either(operand.filter((each) => each.length === length))})${pattern}` }));
    }
    return isNegated ? `(?:(?!${either(alternatives)})[^])` : either(alternatives);
  }
}

/** @param {{length: number, pattern: string}[]} alternatives */
function either(alternatives) {
  return `(?:${alternatives.sort((first, second) => second.length - first.length).map(({ pattern }) => pattern).join('|') || '[]'})`;
}

module.exports = { withoutSets: (/** @type {string} */ source) => new SetReader(source).pattern() };
