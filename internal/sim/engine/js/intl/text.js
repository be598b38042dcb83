// The parts of Intl that work on words.

const native = require('native/intl');
const { Settings, getCanonicalLocales, anything, joined } = require('intl/options');

class Collator {
  #settings;
  #options;
  #compare;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.CollatorOptions} [options]
   */
  constructor(locales = undefined, options = {}) {
    const { numeric = false, sensitivity = 'variant' } = options;
    const compare = native.collator(Boolean(numeric), sensitivity === 'base' || sensitivity === 'accent', sensitivity === 'base');
    const key = (/** @type {string} */ text) => (sensitivity === 'case' ? `${text}`.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : text);
    this.#settings = new Settings('Intl.Collator', locales, options, { numeric: anything, sensitivity: anything, usage: anything, caseFirst: /^(false|lower)$/, ignorePunctuation: /^false$/ });
    this.#options = { usage: 'sort', sensitivity, ignorePunctuation: false, collation: 'default', numeric, caseFirst: 'false' };
    this.#compare = (/** @type {string} */ first, /** @type {string} */ second) => {
      this.#settings.use();
      return compare(key(first), key(second));
    };
  }

  get compare() {
    return this.#compare;
  }

  resolvedOptions() {
    return { locale: this.#settings.locale, ...this.#options };
  }
}

class PluralRules {
  #settings;
  #isOrdinal;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.PluralRulesOptions} [options]
   */
  constructor(locales = undefined, options = {}) {
    this.#settings = new Settings('Intl.PluralRules', locales, options, { type: anything });
    this.#isOrdinal = options.type === 'ordinal';
  }

  resolvedOptions() {
    this.#settings.use();
    return {
      locale: this.#settings.locale, type: this.#isOrdinal ? 'ordinal' : 'cardinal', minimumIntegerDigits: 1, minimumFractionDigits: 0, maximumFractionDigits: 3,
      pluralCategories: this.#isOrdinal ? ['one', 'two', 'few', 'other'] : ['one', 'other'],
      roundingIncrement: 1, roundingMode: 'halfExpand', roundingPriority: 'auto', trailingZeroDisplay: 'auto',
    };
  }

  /** @param {number} value */
  select(value) {
    this.#settings.use();
    const number = Math.abs(value);
    if (!this.#isOrdinal) return number === 1 ? 'one' : 'other';
    return (Math.floor((number % 100) / 10) !== 1 && ['one', 'two', 'few'][(number % 10) - 1]) || 'other';
  }
}

class ListFormat {
  #settings;
  #lastWord;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.ListFormatOptions} [options]
   */
  constructor(locales = undefined, options = {}) {
    const { type = 'conjunction', style = 'long' } = options;
    this.#settings = new Settings('Intl.ListFormat', locales, options, { type: anything, style: type === 'unit' ? /^(long|short)$/ : anything });
    this.#lastWord = type === 'disjunction' ? 'or ' : type === 'unit' ? '' : { long: 'and ', short: '& ', narrow: '' }[style];
  }

  /** @param {Iterable<string>} list */
  format(list) {
    return joined(this.formatToParts(list));
  }

  /** @param {Iterable<string>} [list] */
  formatToParts(list = []) {
    this.#settings.use();
    const items = [...list];
    const last = `${items.length === 2 && this.#lastWord ? '' : ','} ${this.#lastWord}`;
    return items.flatMap((value, index) => [{ type: 'literal', value: index === items.length - 1 ? last : ', ' }, { type: 'element', value }]).slice(1);
  }
}

/** @type {Record<string, (string | undefined)[] | undefined>} */
const namedTimes = { day: ['yesterday', 'today', 'tomorrow'], hour: [undefined, 'this hour'], minute: [undefined, 'this minute'], second: [undefined, 'now'] };

/** The short and the narrow form of each unit. @type {Record<string, string[]>} */
const shortTimes = {
  year: [' yr.', 'y'], quarter: [' qtr(s).', 'q'], month: [' mo.', 'mo'], week: [' wk.', 'w'],
  day: [' day(s)', 'd'], hour: [' hr.', 'h'], minute: [' min.', 'm'], second: [' sec.', 's'],
};

class RelativeTimeFormat {
  #settings;
  #usesWords;
  #style;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.RelativeTimeFormatOptions} [options]
   */
  constructor(locales = undefined, options = {}) {
    this.#settings = new Settings('Intl.RelativeTimeFormat', locales, options, { numeric: anything, style: options.numeric === 'auto' ? /^long$/ : anything });
    this.#style = options.style;
    this.#usesWords = options.numeric === 'auto';
  }

  /**
   * @param {number} value
   * @param {string} units
   */
  format(value, units) {
    const [number, unit] = [Number(value), `${units}`.replace(/s$/, '')];
    if (!/^(year|quarter|month|week|day|hour|minute|second)$/.test(unit)) throw new RangeError(`Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '${units}'`);
    if (!Number.isFinite(number)) throw new RangeError('Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()');
    this.#settings.use();
    const name = this.#usesWords && (namedTimes[unit] ?? [`last ${unit}`, `this ${unit}`, `next ${unit}`])[number + 1];
    const form = this.#style === 'short' ? shortTimes[unit][0] : this.#style === 'narrow' ? shortTimes[unit][1] : ` ${unit}(s)`;
    const amount = Math.abs(number).toLocaleString() + form.replace('(s)', Math.abs(number) === 1 ? '' : 's');
    return name || (number < 0 || Object.is(number, -0) ? `${amount} ago` : `in ${amount}`);
  }
}

class Segmenter {
  #granularity;

  /**
   * @param {Intl.LocalesArgument} [_locales]
   * @param {Intl.SegmenterOptions} [options]
   */
  constructor(_locales = undefined, options = {}) {
    this.#granularity = options.granularity ?? 'grapheme';
  }

  /** @param {string} text */
  segment(text) {
    const input = `${text}`;
    const isByWord = this.#granularity === 'word';
    // These scripts have no spaces, and ICU cuts them by a dictionary.
    if (isByWord && /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]/.test(input)) host.assume('engine.ignored-option', { api: 'Intl.Segmenter', option: 'granularity: word' });
    let end = 0;
    const segments = native.segments(input, this.#granularity).map((segment) => {
      end += segment.length;
      return { segment, index: end - segment.length, input, ...(isByWord && { isWordLike: /[\p{L}\p{N}]/u.test(segment) }) };
    });
    return {
      [Symbol.iterator]: () => segments.values(),
      containing: (position = 0) => segments.find(({ segment, index }) => position >= index && position < index + segment.length),
    };
  }
}

class Locale {
  #tag;

  /**
   * @param {string} tag
   * @param {Intl.LocaleOptions} [options]
   */
  constructor(tag, options = undefined) {
    if (options) host.assume('engine.ignored-option', { api: 'Intl.Locale', option: Object.keys(options).join(', ') });
    [this.#tag] = getCanonicalLocales(`${tag}`);
  }

  get baseName() { return this.#tag.replace(/-\w-.*/, ''); }
  get language() { return this.#tag.split('-')[0]; }
  get script() { return /-([A-Z][a-z]{3})\b/.exec(this.baseName)?.[1]; }
  get region() { return /-([A-Z]{2}|\d{3})\b/.exec(this.baseName)?.[1]; }
  toString() { return this.#tag; }
}
for (const name of ['calendar', 'caseFirst', 'collation', 'hourCycle', 'numberingSystem', 'numeric', 'textInfo', 'weekInfo']) {
  Object.defineProperty(Locale.prototype, name, { get: host.standIn(`Intl.Locale.${name}`), configurable: true });
}

module.exports = { Locale, Collator, PluralRules, ListFormat, RelativeTimeFormat, Segmenter };
