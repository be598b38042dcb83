const { Settings, anything, joined } = require('intl/options');
const { TimeZone } = require('intl/time-zone');

const months = 'January February March April May June July August September October November December'.split(' ');
const weekdays = 'Sun Mon Tue Wed Thu Fri Sat'.split(' ');
const longWeekdays = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const followed = {
  timeZone: anything, timeZoneName: /^(short|long)(Offset)?$/, era: /^short$/, hourCycle: /^h(12|23)$/, hour12: anything, calendar: /^gregory$/, numberingSystem: /^latn$/,
  weekday: anything, year: anything, month: anything, day: anything, hour: anything, minute: anything, second: anything,
  fractionalSecondDigits: anything, dateStyle: anything, timeStyle: anything,
};

/** @typedef {Intl.DateTimeFormatOptions} Options */
/** @typedef {{type: string, value: string}} Part */

/** @type {Record<string, Options>} */
const dateStyles = {
  full: { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' },
  long: { year: 'numeric', month: 'long', day: 'numeric' },
  medium: { year: 'numeric', month: 'short', day: 'numeric' },
  short: { year: '2-digit', month: 'numeric', day: 'numeric' },
};
/** @type {Options} */
const wholeDate = { year: 'numeric', month: 'numeric', day: 'numeric' };
/** @type {Options} */
const wholeTime = { hour: 'numeric', minute: 'numeric', second: 'numeric' };
/** @type {Record<string, Options>} */
const timeStyles = {
  full: { ...wholeTime, timeZoneName: 'long' }, long: { ...wholeTime, timeZoneName: 'short' }, medium: wholeTime, short: { hour: 'numeric', minute: 'numeric' },
};

const hasDate = (/** @type {Options} */ fields) => Boolean(fields.weekday ?? fields.year ?? fields.month ?? fields.day ?? fields.dateStyle);
const hasTime = (/** @type {Options} */ fields) => Boolean(fields.hour ?? fields.minute ?? fields.second ?? fields.fractionalSecondDigits ?? fields.timeStyle);

/**
 * Joins the lists that are not empty.
 * @param {string} value
 * @param {Part[][]} lists
 */
function join(value, ...lists) {
  return lists.filter((list) => list.length > 0).flatMap((list) => [{ type: 'literal', value }, ...list]).slice(1);
}

/**
 * @param {string} type
 * @param {string | undefined} form
 * @param {number} number
 */
function numeral(type, form, number) {
  return form ? [{ type, value: form === '2-digit' ? `${number % 100}`.padStart(2, '0') : `${number}` }] : [];
}

/**
 * @param {string} type
 * @param {string | undefined} form
 * @param {string} name
 */
function word(type, form, name) {
  return form ? [{ type, value: name.slice(0, form === 'long' ? undefined : form === 'short' ? 3 : 1) }] : [];
}

/**
 * @param {Date} date
 * @param {Options} fields
 */
function dateParts(date, fields) {
  // Read as text, since a time stamp in a log should not bring in the assumption about today's date.
  const [yearNumber, monthNumber, dayNumber] = date.toISOString().split('T')[0].split(/\b-/).map(Number);
  const weekday = word('weekday', fields.weekday, longWeekdays[weekdays.indexOf(date.toUTCString().slice(0, 3))]);
  const era = fields.era ? [{ type: 'era', value: yearNumber > 0 ? 'AD' : 'BC' }] : [];
  const [year, day] = [join(' ', numeral('year', fields.year, yearNumber > 0 ? yearNumber : 1 - yearNumber), era), numeral('day', fields.day, dayNumber)];
  if (!fields.month) return join(' ', day, year, weekday);
  if (fields.month === 'numeric' || fields.month === '2-digit') return join(', ', weekday, join('/', numeral('month', fields.month, monthNumber), day, year));
  return join(', ', weekday, join(fields.day ? ', ' : ' ', join(' ', word('month', fields.month, months[monthNumber - 1]), day), year));
}

/**
 * @param {Date} date
 * @param {Options} fields
 * @param {Part[]} zone
 */
function timeParts(date, fields, zone) {
  const [hours, minutes, seconds, milliseconds] = date.toISOString().slice(-13, -1).split(/[:.]/);
  const isTwelve = fields.hour12 ?? fields.hourCycle !== 'h23';
  const hour = numeral('hour', isTwelve ? fields.hour : fields.hour && '2-digit', isTwelve ? Number(hours) % 12 || 12 : Number(hours));
  const minute = numeral('minute', fields.minute && (fields.hour || fields.second ? '2-digit' : 'numeric'), Number(minutes));
  const second = numeral('second', fields.second && (fields.minute ? '2-digit' : 'numeric'), Number(seconds));
  const fraction = fields.fractionalSecondDigits ? [{ type: 'fractionalSecond', value: milliseconds.slice(0, fields.fractionalSecondDigits) }] : [];
  const period = isTwelve && fields.hour ? [{ type: 'dayPeriod', value: Number(hours) < 12 ? 'AM' : 'PM' }] : [];
  return join(' ', join('\u202f', join(':', hour, minute, join('.', second, fraction)), period), zone);
}

class DateTimeFormat {
  #settings;
  #options;
  #zone;
  /** @type {((date?: Date | number) => string) | undefined} */
  #format;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Options} [options]
   */
  constructor(locales = undefined, options = {}) {
    this.#settings = new Settings('Intl.DateTimeFormat', locales, options, followed);
    this.#zone = new TimeZone(options.timeZone);
    this.#options = hasDate(options) || hasTime(options) ? { ...options } : { ...options, ...wholeDate };
  }

  get format() {
    return (this.#format ??= (date) => joined(this.formatToParts(date)).replaceAll('\u202f', ' '));
  }

  resolvedOptions() {
    const { timeZone, ...fields } = this.#options;
    const resolved = { locale: this.#settings.locale, calendar: 'gregory', numberingSystem: 'latn', timeZone: this.#zone.name, ...fields };
    if (!timeZone) host.assume('engine.time-zone');
    return resolved;
  }

  /** @param {Date | number} [time] */
  formatToParts(time = Date.now()) {
    this.#settings.use();
    const { dateStyle = '', timeStyle = '' } = this.#options;
    const [instant, fields] = [Number(time), { ...this.#options, ...dateStyles[dateStyle], ...timeStyles[timeStyle] }];
    // UTC's fields of this date are those of the zone's clocks.
    const date = new Date(instant + 1000 * this.#zone.offsetAt(instant));
    const zone = fields.timeZoneName ? [{ type: 'timeZoneName', value: this.#zone.nameAt(instant, fields.timeZoneName) }] : [];
    return join(fields.month === 'long' ? ' at ' : fields.weekday && !fields.month ? ' ' : ', ', dateParts(date, fields), timeParts(date, fields, zone));
  }
}

module.exports = { DateTimeFormat, hasDate, hasTime, wholeDate, wholeTime };
