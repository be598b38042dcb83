// What each type of <input> makes of the text that it is given.

const tree = require('native/tree');

/** @param {string | null} text */
const numberIn = (text) => (/^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(text ?? '') && Number.isFinite(Number(text)) ? Number(text) : undefined);

/**
 * A slider starts in the middle, and keeps to its bounds and its steps.
 * @param {import('dom/types').Element} input
 * @param {string} text
 */
function rangeValue(input, text) {
  const [min, max, step, initial] = ['min', 'max', 'step', 'value'].map((name) => numberIn(tree.attribute(input, name)));
  const least = min ?? 0;
  const most = Math.max(max ?? 100, least);
  const wanted = Math.min(Math.max(numberIn(text) ?? (least + most) / 2, least), most);
  if (tree.attribute(input, 'step') === 'any') return `${wanted}`;
  // Chromium counts in decimals.
  const tidy = (/** @type {number} */ number) => Number(number.toFixed(10));
  const [base, size] = [min ?? initial ?? 0, step && step > 0 ? step : 1];
  const steps = tidy((wanted - base) / size);
  const nearest = tidy(base + Math.sign(steps) * Math.round(Math.abs(steps)) * size);
  return `${tidy(nearest + (nearest > most ? -size : nearest < least ? size : 0))}`;
}

/**
 * @param {import('dom/types').Element & {type: string}} input
 * @param {string} text
 */
function sanitize(input, text) {
  const { type } = input;
  if (type === 'range') return rangeValue(input, text);
  if (type === 'number') return numberIn(text) === undefined ? '' : text;
  if (type === 'color') return /^(#[\da-f]{6})?$/i.test(text) ? text.toLowerCase() || '#000000' : host.stop('browser.colour');
  if (text === '' || /^(hidden|checkbox|radio|button|submit|reset|image)$/.test(type)) return text;
  if (type === 'file') host.stop('browser.file-input');
  if (/^(date|datetime-local|month|week|time)$/.test(type)) host.assume('browser.date-input', { type });
  const line = text.replace(/[\r\n]/g, '');
  return type === 'email' || type === 'url' ? line.trim() : line;
}

module.exports = { sanitize };
