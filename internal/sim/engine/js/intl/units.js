// The common units in en-US. # stands for the number, and (s) for what only a plural has.

/** The short and the narrow form of each. The long one is its name. @type {Record<string, [short: string, narrow: string] | undefined>} */
const units = {
  year: ['# yr(s)', '#y'], month: ['# mth(s)', '#m'], week: ['# wk(s)', '#w'], day: ['# day(s)', '#d'], hour: ['# hr', '#h'], minute: ['# min', '#m'],
  second: ['# sec', '#s'], millisecond: ['# ms', '#ms'], microsecond: ['# μs', '#μs'], nanosecond: ['# ns', '#ns'],
  bit: ['# bit', '#bit'], byte: ['# byte', '#B'], kilobyte: ['# kB', '#kB'], megabyte: ['# MB', '#MB'], gigabyte: ['# GB', '#GB'], terabyte: ['# TB', '#TB'],
  millimeter: ['# mm', '#mm'], centimeter: ['# cm', '#cm'], meter: ['# m', '#m'], kilometer: ['# km', '#km'], mile: ['# mi', '#mi'],
  gram: ['# g', '#g'], kilogram: ['# kg', '#kg'], pound: ['# lb', '##'], liter: ['# L', '#L'], milliliter: ['# mL', '#mL'],
  percent: ['#%', '#%'], celsius: ['#°C', '#°C'], fahrenheit: ['#°F', '#°'], 'kilometer-per-hour': ['# km/h', '#km/h'], 'mile-per-hour': ['# mph', '#mph'],
};

/** @type {Record<string, string | undefined>} */
const longForms = {
  percent: '# percent', celsius: '# degree(s) Celsius', fahrenheit: '# degree(s) Fahrenheit',
  'kilometer-per-hour': '# kilometer(s) per hour', 'mile-per-hour': '# mile(s) per hour',
};

/**
 * Gives the parts that follow the number.
 * @param {string} unit
 * @param {string} display
 * @param {boolean} isOne
 */
function unitParts(unit, display, isOne) {
  const form = (display !== 'long' && units[unit]?.[Number(display === 'narrow')]) || (longForms[unit] ?? `# ${unit}(s)`);
  const text = form.slice(1).replace('(s)', isOne ? '' : 's');
  return [...(text.startsWith(' ') ? [{ type: 'literal', value: ' ' }] : []), { type: 'unit', value: text.trim() }];
}

module.exports = { knownUnit: new RegExp(`^(${Object.keys(units).join('|')})$`), unitParts };
