const { isObject, read } = require('builtins');
const { inspect } = require('inspect');
const { columnsOf } = require('inspect-text');
const { preview } = require('inspect-shapes');
const { kindOf } = require('kinds');

/** @param {unknown} value */
function cell(value) {
  const isWide = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** @param {string[][]} columns Each starts with its heading, and may have holes. */
function draw(columns) {
  const widths = columns.map((column) => column.reduce((widest, text) => Math.max(widest, columnsOf(text)), 0));
  const rule = (/** @type {string} */ corners) => corners[0] + widths.map((width) => '─'.repeat(width + 2)).join(corners[1]) + corners[2];
  const [heading, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map(({ [row]: text = '' }, index) => text + ' '.repeat(widths[index] - columnsOf(text)));
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...rows, rule('└┴┘')].join('\n');
}

/**
 * Draws what console.table prints.
 * @param {object} data
 * @param {string[]} [wanted]
 */
function table(data, wanted) {
  const kind = kindOf(data);
  if (/^(Map|Set)/.test(kind)) {
    /** @type {unknown[]} */
    const items = kind.endsWith('Iterator') ? preview(/** @type {IterableIterator<unknown>} */ (data)) : [.../** @type {Iterable<unknown>} */ (data)];
    const index = ['(iteration index)', ...items.map((_, position) => `${position}`)];
    if (kind.startsWith('Set') || !items.every(Array.isArray)) return draw([index, ['Values', ...items.map(cell)]]);
    return draw([index, ['Key', ...items.map(([key]) => cell(key))], ['Values', ...items.map(([, value]) => cell(value))]]);
  }
  /** @type {Record<string, string[]>} */
  const columns = Object.create(null);
  const primitives = ['Values'];
  const rows = Object.keys(data);
  rows.forEach((row, position) => {
    const item = read(data, row);
    if (!wanted && !isObject(item)) primitives[position + 1] = cell(item);
    for (const key of wanted ?? (isObject(item) ? Object.keys(item) : [])) {
      (columns[key] ??= [`${key}`])[position + 1] = isObject(item) && Object.hasOwn(item, key) ? cell(item[key]) : '';
    }
  });
  return draw([['(index)', ...rows], ...Object.values(columns), ...(primitives.length > 1 ? [primitives] : [])]);
}

module.exports = { table };
