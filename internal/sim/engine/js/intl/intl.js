const { hide, tag } = require('builtins');
const { getCanonicalLocales } = require('intl/options');
const { NumberFormat } = require('intl/number-format');
const { DateTimeFormat } = require('intl/date-time-format');
const text = require('intl/text');

const Intl = {};
tag(Intl, 'Intl');
hide(Intl, 'getCanonicalLocales', getCanonicalLocales);

/** What the classes have beyond their models. */
const unmodelledMethods = {
  NumberFormat: ['formatRange', 'formatRangeToParts'], DateTimeFormat: ['formatRange', 'formatRangeToParts'], Collator: [],
  Locale: ['maximize', 'minimize', 'getCalendars', 'getCollations', 'getHourCycles', 'getNumberingSystems', 'getTextInfo', 'getTimeZones', 'getWeekInfo'],
  PluralRules: ['selectRange'], ListFormat: ['resolvedOptions'], RelativeTimeFormat: ['formatToParts', 'resolvedOptions'], Segmenter: ['resolvedOptions'],
};

/**
 * Lets a class be called without `new`, as the three oldest may.
 * @param {Function} Class
 */
function callable(Class) {
  /** @param {unknown[]} values */
  function construct(...values) {
    return /** @type {object} */ (Reflect.construct(Class, values, new.target ?? Class));
  }
  hide(Class.prototype, 'constructor', construct);
  return Object.defineProperties(construct, { name: { value: Class.name }, prototype: { value: Class.prototype } });
}

for (const [name, Class] of Object.entries({ NumberFormat, DateTimeFormat, ...text })) {
  tag(Class.prototype, `Intl.${name}`);
  for (const method of unmodelledMethods[/** @type {keyof typeof unmodelledMethods} */ (name)]) {
    hide(Class.prototype, method, host.standIn(`Intl.${name}.${method}`));
  }
  hide(Intl, name, /^(NumberFormat|DateTimeFormat|Collator)$/.test(name) ? callable(Class) : Class);
  if (name !== 'Locale') hide(Class.prototype.constructor, 'supportedLocalesOf', getCanonicalLocales);
}

for (const name of ['DisplayNames', 'DurationFormat', 'supportedValuesOf']) hide(Intl, name, host.standIn(`Intl.${name}`));

module.exports = { Intl };
