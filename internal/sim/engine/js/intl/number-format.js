const { Settings, anything, joined } = require('intl/options');
const { knownUnit, unitParts } = require('intl/units');

/** @type {Record<string, string | undefined>} */
const currencySymbols = {
  USD: '$', EUR: '€', GBP: '£', JPY: '¥', INR: '₹', KRW: '₩', CNY: 'CN¥', BRL: 'R$', CAD: 'CA$', AUD: 'A$', MXN: 'MX$', HKD: 'HK$',
  NZD: 'NZ$', ILS: '₪', VND: '₫', TWD: 'NT$', PHP: '₱',
};
const compactWords = { short: ['', 'K', 'M', 'B', 'T'], long: ['', 'thousand', 'million', 'billion', 'trillion'] };

const followed = {
  style: anything, unit: knownUnit, unitDisplay: anything,
  currency: new RegExp(`^(${Object.keys(currencySymbols).join('|')}|CHF|SEK|NOK|DKK|PLN|CZK|RUB|TRY|ZAR|SGD|NGN|AED)$`, 'i'),
  currencyDisplay: /^(symbol|code)$/, currencySign: anything, notation: /^(standard|compact)$/, compactDisplay: /^(short|long)$/,
  signDisplay: /^(auto|always|never|exceptZero|negative)$/, useGrouping: /^(true|false|auto|always)$/, roundingMode: /^(halfExpand|floor|ceil|trunc|expand)$/,
  minimumIntegerDigits: anything, minimumFractionDigits: anything, maximumFractionDigits: anything,
  minimumSignificantDigits: anything, maximumSignificantDigits: anything,
};

/** A number that is not negative, as its decimal digits and how many of them come before the point. */
/** @typedef {{digits: string, point: number}} Decimal */

/**
 * @param {number | bigint} number
 * @returns {Decimal}
 */
function decimalOf(number) {
  if (typeof number === 'bigint') return { digits: `${number}`, point: `${number}`.length };
  const [mantissa, exponent] = number.toExponential().split('e');
  return { digits: mantissa.replace('.', ''), point: Number(exponent) + 1 };
}

/**
 * @param {Decimal} decimal
 * @param {number} kept How many digits stay.
 * @param {boolean} [goesUp] says what becomes of any rest. Otherwise a half goes up.
 * @returns {Decimal}
 */
function round({ digits, point }, kept, goesUp) {
  if (kept >= digits.length) return { digits, point };
  const isRaised = goesUp === undefined ? digits[kept] >= '5' : goesUp && /[1-9]/.test(digits.slice(Math.max(kept, 0)));
  const rounded = `${BigInt(`0${digits.slice(0, Math.max(kept, 0))}`) + BigInt(isRaised)}`;
  return rounded === '0' ? { digits: rounded, point: 1 } : { digits: rounded, point: point + rounded.length - kept };
}

class NumberFormat {
  #settings;
  #options;
  #fractionDigits;
  /** @type {((value: number) => string) | undefined} */
  #format;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.NumberFormatOptions} [options]
   */
  constructor(locales = undefined, options = {}) {
    this.#settings = new Settings('Intl.NumberFormat', locales, options, followed);
    const { style, notation, minimumFractionDigits: least, maximumFractionDigits: most } = options;
    if (style === 'currency' && options.currency === undefined) throw new TypeError('Currency code is required with currency style.');
    if (style === 'unit' && options.unit === undefined) throw new TypeError('Unit is required with unit style.');
    this.#options = { ...options, currency: options.currency?.toUpperCase() };
    const cents = /^(JPY|KRW|VND)$/.test(this.#options.currency ?? '') ? 0 : 2;
    const usual = style === 'currency' && notation !== 'compact' ? [cents, cents] : [0, style === 'percent' || notation === 'compact' ? 0 : 3];
    this.#fractionDigits = [least ?? Math.min(usual[0], most ?? Infinity), most ?? Math.max(usual[1], least ?? 0)].map(Number);
    if (!(this.#fractionDigits[0] >= 0 && this.#fractionDigits[0] <= this.#fractionDigits[1] && this.#fractionDigits[1] <= 100)) {
      throw new RangeError(`${most === undefined ? 'minimum' : 'maximum'}FractionDigits value is out of range.`);
    }
  }

  get format() {
    return (this.#format ??= (value) => joined(this.formatToParts(value)));
  }

  resolvedOptions() {
    const [minimumFractionDigits, maximumFractionDigits] = this.#fractionDigits;
    const { style = 'decimal', currency, unit, notation = 'standard', minimumSignificantDigits: least, maximumSignificantDigits: most } = this.#options;
    const { minimumIntegerDigits = 1, useGrouping = 'auto', signDisplay = 'auto', roundingMode = 'halfExpand' } = this.#options;
    const { currencyDisplay = 'symbol', currencySign = 'standard', unitDisplay = 'short' } = this.#options;
    if (notation !== 'standard') this.#settings.ignore(`notation: ${notation}`);
    this.#settings.use();
    return {
      locale: this.#settings.locale, numberingSystem: 'latn', style,
      ...(style === 'currency' && { currency, currencyDisplay, currencySign }), ...(style === 'unit' && { unit, unitDisplay }), minimumIntegerDigits,
      ...((least ?? most) ? { minimumSignificantDigits: least ?? 1, maximumSignificantDigits: most ?? 21 } : { minimumFractionDigits, maximumFractionDigits }),
      useGrouping: useGrouping === true ? 'always' : useGrouping, notation, signDisplay,
      roundingIncrement: 1, roundingMode, roundingPriority: 'auto', trailingZeroDisplay: 'auto',
    };
  }

  /** @param {number | bigint} value */
  formatToParts(value) {
    this.#settings.use();
    const { style, currency = '', currencyDisplay, currencySign, unit = '', unitDisplay = 'short', signDisplay = 'auto' } = this.#options;
    const number = typeof value === 'bigint' ? value : Number(value);
    const isNegative = number < 0 || Object.is(number, -0);
    const isSpecial = typeof number === 'number' && !Number.isFinite(number);
    const parts = isSpecial ? [Number.isNaN(number) ? { type: 'nan', value: 'NaN' } : { type: 'infinity', value: '∞' }] : this.#digits(isNegative ? -number : number, isNegative);
    const isZero = !/[1-9∞]/.test(joined(parts));
    if (style === 'percent') parts.push({ type: 'percentSign', value: '%' });
    if (style === 'unit') parts.push(...unitParts(unit, unitDisplay, joined(parts) === '1'));
    if (style === 'currency') {
      const symbol = currencyDisplay === 'code' ? undefined : currencySymbols[currency];
      parts.unshift({ type: 'currency', value: symbol ?? currency }, ...(symbol || isSpecial ? [] : [{ type: 'literal', value: '\u00a0' }]));
    }
    if (signDisplay === 'never' || (isZero && (signDisplay === 'exceptZero' || signDisplay === 'negative'))) return parts;
    if (isNegative && style === 'currency' && currencySign === 'accounting') return [{ type: 'literal', value: '(' }, ...parts, { type: 'literal', value: ')' }];
    if (isNegative) parts.unshift({ type: 'minusSign', value: '-' });
    else if (signDisplay === 'always' || signDisplay === 'exceptZero') parts.unshift({ type: 'plusSign', value: '+' });
    return parts;
  }

  /** @param {Decimal} decimal @param {boolean} isNegative */
  #round(decimal, isNegative) {
    const { notation, roundingMode = '', minimumSignificantDigits, maximumSignificantDigits, minimumFractionDigits, maximumFractionDigits } = this.#options;
    /** @type {Record<string, boolean | undefined>} */
    const { [roundingMode]: goesUp } = { floor: isNegative, ceil: !isNegative, trunc: false, expand: true };
    if (minimumSignificantDigits ?? maximumSignificantDigits) return round(decimal, maximumSignificantDigits ?? 21, goesUp);
    if (notation === 'compact' && (minimumFractionDigits ?? maximumFractionDigits) === undefined) return round(decimal, Math.max(decimal.point, 2), goesUp);
    return round(decimal, decimal.point + this.#fractionDigits[1], goesUp);
  }

  /** @param {number | bigint} magnitude @param {boolean} isNegative */
  #digits(magnitude, isNegative) {
    const { style, notation, compactDisplay = 'short', useGrouping, minimumIntegerDigits = 1, minimumSignificantDigits, maximumSignificantDigits } = this.#options;
    const exact = decimalOf(magnitude);
    if (style === 'percent' && magnitude) exact.point += 2;
    const shifted = (/** @type {number} */ thousands) => this.#round({ digits: exact.digits, point: exact.point - 3 * thousands }, isNegative);
    let thousands = 0;
    while (notation === 'compact' && thousands < 4 && shifted(thousands).point > 3) thousands++;
    const { digits, point } = shifted(thousands);
    const whole = digits.slice(0, Math.max(point, 0)).padEnd(point, '0').padStart(minimumIntegerDigits, '0');
    const least = (minimumSignificantDigits ?? maximumSignificantDigits) ? (minimumSignificantDigits ?? 1) - point : this.#fractionDigits[0];
    const fraction = ('0'.repeat(Math.max(-point, 0)) + digits.slice(Math.max(point, 0))).replace(/0+$/, '').padEnd(least, '0');
    const isGrouped = useGrouping !== false && (notation !== 'compact' || whole.length > 4);
    const groups = isGrouped ? whole.split(/\B(?=(?:\d{3})+$)/) : [whole];
    const parts = groups.flatMap((value) => [{ type: 'group', value: ',' }, { type: 'integer', value }]).slice(1);
    if (fraction) parts.push({ type: 'decimal', value: '.' }, { type: 'fraction', value: fraction });
    if (thousands && compactDisplay === 'long') parts.push({ type: 'literal', value: ' ' });
    if (thousands) parts.push({ type: 'compact', value: compactWords[compactDisplay][thousands] });
    return parts;
  }
}

module.exports = { NumberFormat };
