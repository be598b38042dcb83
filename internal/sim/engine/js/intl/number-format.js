const { Settings, anything, joined } = require('intl/options');

/** @type {Record<string, string | undefined>} */
const currencySymbols = {
  USD: '$', EUR: '€', GBP: '£', JPY: '¥', INR: '₹', KRW: '₩', CNY: 'CN¥', BRL: 'R$', CAD: 'CA$', AUD: 'A$', MXN: 'MX$', HKD: 'HK$',
  NZD: 'NZ$', ILS: '₪', VND: '₫', TWD: 'NT$', PHP: '₱',
};
const compactWords = { short: ['', 'K', 'M', 'B', 'T'], long: ['', 'thousand', 'million', 'billion', 'trillion'] };

const followed = {
  style: /^(decimal|percent|currency)$/,
  currency: new RegExp(`^(${Object.keys(currencySymbols).join('|')}|CHF|SEK|NOK|DKK|PLN|CZK|RUB|TRY|ZAR|SGD|NGN|AED)$`, 'i'),
  currencyDisplay: /^(symbol|code)$/, currencySign: /^standard$/, notation: /^(standard|compact)$/, compactDisplay: /^(short|long)$/,
  signDisplay: /^(auto|always|never|exceptZero|negative)$/, useGrouping: /^(true|false|auto|always)$/, roundingMode: /^halfExpand$/,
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
 * @param {number} kept How many digits stay. A half goes up.
 * @returns {Decimal}
 */
function round({ digits, point }, kept) {
  if (kept >= digits.length) return { digits, point };
  const rounded = kept < 0 ? '0' : `${BigInt(`0${digits.slice(0, kept)}`) + (digits[kept] >= '5' ? 1n : 0n)}`;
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
    const given = Object.entries(this.#options).filter(([, value]) => value !== undefined);
    return { locale: this.#settings.locale, numberingSystem: 'latn', style: 'decimal', ...Object.fromEntries(given), minimumFractionDigits, maximumFractionDigits };
  }

  /** @param {number | bigint} value */
  formatToParts(value) {
    this.#settings.use();
    const { style, currency = '', currencyDisplay, signDisplay = 'auto' } = this.#options;
    const number = typeof value === 'bigint' ? value : Number(value);
    const isNegative = number < 0 || Object.is(number, -0);
    const isSpecial = typeof number === 'number' && !Number.isFinite(number);
    const parts = isSpecial ? [Number.isNaN(number) ? { type: 'nan', value: 'NaN' } : { type: 'infinity', value: '∞' }] : this.#digits(isNegative ? -number : number);
    const isZero = !/[1-9∞]/.test(joined(parts));
    if (style === 'percent') parts.push({ type: 'percentSign', value: '%' });
    if (style === 'currency') {
      const symbol = currencyDisplay === 'code' ? undefined : currencySymbols[currency];
      parts.unshift({ type: 'currency', value: symbol ?? currency }, ...(symbol || isSpecial ? [] : [{ type: 'literal', value: '\u00a0' }]));
    }
    if (signDisplay === 'never' || (isZero && (signDisplay === 'exceptZero' || signDisplay === 'negative'))) return parts;
    if (isNegative) parts.unshift({ type: 'minusSign', value: '-' });
    else if (signDisplay === 'always' || signDisplay === 'exceptZero') parts.unshift({ type: 'plusSign', value: '+' });
    return parts;
  }

  /** @param {Decimal} decimal */
  #round(decimal) {
    const { notation, minimumSignificantDigits, maximumSignificantDigits, minimumFractionDigits, maximumFractionDigits } = this.#options;
    if (minimumSignificantDigits ?? maximumSignificantDigits) return round(decimal, maximumSignificantDigits ?? 21);
    if (notation === 'compact' && (minimumFractionDigits ?? maximumFractionDigits) === undefined) return round(decimal, Math.max(decimal.point, 2));
    return round(decimal, decimal.point + this.#fractionDigits[1]);
  }

  /** @param {number | bigint} magnitude */
  #digits(magnitude) {
    const { style, notation, compactDisplay = 'short', useGrouping, minimumIntegerDigits = 1, minimumSignificantDigits, maximumSignificantDigits } = this.#options;
    const exact = decimalOf(magnitude);
    if (style === 'percent' && magnitude) exact.point += 2;
    const shifted = (/** @type {number} */ thousands) => this.#round({ digits: exact.digits, point: exact.point - 3 * thousands });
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
