// Intl writes en-US. Another locale, or an option that it does not follow, is an assumption.

const { canonicalLocale } = require('native/intl');

/** @param {Intl.LocalesArgument} locales */
function getCanonicalLocales(locales) {
  const tags = locales === undefined ? [] : Array.isArray(locales) ? locales : [locales];
  return [...new Set(tags.map((tag) => {
    const canonical = canonicalLocale(`${tag}`);
    if (canonical === undefined) throw new RangeError(`Incorrect locale information provided`);
    return canonical;
  }))];
}

/** What a formatter was asked for. It makes its assumptions when it first gives text. */
class Settings {
  #api;
  /** @type {string[]} */
  #ignored;

  /**
   * @param {string} api
   * @param {Intl.LocalesArgument} locales
   * @param {object} options
   * @param {Record<string, RegExp>} followed The values of each option that are modelled.
   */
  constructor(api, locales, options, followed) {
    this.#api = api;
    this.locale = getCanonicalLocales(locales)[0] ?? 'en-US';
    this.#ignored = Object.entries(options)
      .filter(([name, value]) => value !== undefined && name !== 'localeMatcher' && !followed[name]?.test(String(value)))
      .map(([name, value]) => `${name}: ${String(value)}`);
  }

  /** @param {string} option */
  ignore(option) {
    this.#ignored.push(option);
  }

  use() {
    if (!/^en(-US)?$/.test(this.locale)) host.assume('engine.other-locale', { locale: this.locale });
    for (const option of this.#ignored.splice(0)) host.assume('engine.ignored-option', { api: this.#api, option });
  }
}

/** Matches any value of an option. */
const anything = /^/;

/** @param {{value: string}[]} parts */
function joined(parts) {
  return parts.map(({ value }) => value).join('');
}

module.exports = { Settings, getCanonicalLocales, anything, joined };
