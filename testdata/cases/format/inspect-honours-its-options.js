// models: node
// util.inspect honours its options.
const { inspect, formatWithOptions, stripVTControlCharacters } = require('node:util');
const value = { z: [1, 2, { deep: { deeper: [3] } }], a: 'text', get g() { return 1; }, set: new Set([2, 1]), big: 1234567.12345, date: new Date(0) };
for (const options of [
  { depth: 0 }, { depth: null }, { depth: -1 }, { colors: true }, { compact: false }, { compact: true }, { compact: 1 }, { breakLength: Infinity },
  { breakLength: 20 }, { sorted: true }, { getters: true }, { maxArrayLength: 1 }, { maxStringLength: 2 }, { numericSeparator: true },
]) console.log(JSON.stringify(inspect(value, options)));
console.log(inspect([1], true), inspect(value, false, 0), inspect('quoted'), inspect(new Proxy({}, {}), { showProxy: true }));
console.log(stripVTControlCharacters(formatWithOptions({ colors: true }, '%O and', 1, [null])));
inspect.defaultOptions.depth = 0;
console.log({ a: {} , b: { c: 1 } });
