// The locale methods of the language's own classes.

/** @type {((first: string, second: string) => number) | undefined} */
let usualOrder;

/**
 * @this {string}
 * @param {string} other
 * @param {Intl.LocalesArgument} [locales]
 * @param {Intl.CollatorOptions} [options]
 */
function localeCompare(other, locales, options) {
  if (this == null) throw new TypeError('String.prototype.localeCompare called on null or undefined');
  if (locales === undefined && options === undefined) return (usualOrder ??= require('native/intl').collator(false, false, false))(this, other);
  return new (require('intl/text').Collator)(locales, options).compare(this, other);
}

/**
 * @this {number | bigint}
 * @param {Intl.LocalesArgument} [locales]
 * @param {Intl.NumberFormatOptions} [options]
 */
function numberToLocaleString(locales, options) {
  return new (require('intl/number-format').NumberFormat)(locales, options).format(/** @type {number} */ (this.valueOf()));
}

/**
 * @param {boolean} needsDate
 * @param {boolean} needsTime
 */
function dateMethod(needsDate, needsTime) {
  /**
   * @this {Date}
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.DateTimeFormatOptions} [options]
   */
  return function (locales, options = {}) {
    const { DateTimeFormat, hasDate, hasTime, wholeDate, wholeTime } = require('intl/date-time-format');
    if (Number.isNaN(this.getTime())) return 'Invalid Date';
    const isChosen = (needsDate && hasDate(options)) || (needsTime && hasTime(options));
    return new DateTimeFormat(locales, isChosen ? options : { ...options, ...(needsDate && wholeDate), ...(needsTime && wholeTime) }).format(this);
  };
}

module.exports = {
  localeCompare,
  numberToLocaleString,
  toLocaleString: dateMethod(true, true),
  toLocaleDateString: dateMethod(true, false),
  toLocaleTimeString: dateMethod(false, true),
};
