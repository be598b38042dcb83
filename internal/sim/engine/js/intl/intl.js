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
  PluralRules: ['selectRange', 'resolvedOptions'], ListFormat: ['resolvedOptions'], RelativeTimeFormat: ['formatToParts', 'resolvedOptions'], Segmenter: ['resolvedOptions'],
};

for (const [name, Class] of Object.entries({ NumberFormat, DateTimeFormat, ...text })) {
  tag(Class.prototype, `Intl.${name}`);
  hide(Class, 'supportedLocalesOf', getCanonicalLocales);
  for (const method of unmodelledMethods[/** @type {keyof typeof unmodelledMethods} */ (name)]) {
    hide(Class.prototype, method, host.standIn(`Intl.${name}.${method}`));
  }
  // The three oldest may be called without `new`.
  const isCallable = /^(NumberFormat|DateTimeFormat|Collator)$/.test(name);
  const exposed = isCallable ? new Proxy(Class, { apply: (_, __, values) => /** @type {object} */ (Reflect.construct(Class, values)) }) : Class;
  hide(Class.prototype, 'constructor', exposed);
  hide(Intl, name, exposed);
}

for (const name of ['DisplayNames', 'DurationFormat', 'Locale', 'supportedValuesOf']) hide(Intl, name, host.standIn(`Intl.${name}`));

module.exports = { Intl };
