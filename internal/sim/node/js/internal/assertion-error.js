// AssertionError, and the message it makes up when it is given none.

/** @param {unknown} value */
function show(value) {
  return require('inspect').inspect(value, { compact: false, customInspect: false, depth: 1000, maxArrayLength: null, sorted: true, getters: true });
}

/**
 * Marks the lines that only one side has. A comma at the end of a line makes no difference.
 * @param {string[]} actual @param {string[]} expected
 */
function difference(actual, expected) {
  const isSame = (/** @type {number} */ row, /** @type {number} */ column) => actual[row].replace(/,$/, '') === expected[column].replace(/,$/, '');
  /** @type {number[][]} */
  const shared = Array.from({ length: actual.length + 1 }, () => Array(expected.length + 1).fill(0));
  for (let row = actual.length - 1; row >= 0; row--) {
    for (let column = expected.length - 1; column >= 0; column--) {
      shared[row][column] = isSame(row, column) ? shared[row + 1][column + 1] + 1 : Math.max(shared[row + 1][column], shared[row][column + 1]);
    }
  }
  const lines = [];
  for (let row = 0, column = 0; row < actual.length || column < expected.length; ) {
    if (row < actual.length && column < expected.length && isSame(row, column)) {
      lines.push(`  ${actual[row].endsWith(',') ? actual[row] : expected[column]}`);
      [row, column] = [row + 1, column + 1];
    } else if (column === expected.length || (row < actual.length && shared[row + 1][column] >= shared[row][column + 1])) lines.push(`+ ${actual[row++]}`);
    else lines.push(`- ${expected[column++]}`);
  }
  return lines.join('\n');
}

/** Comparing longer values line by line would take too long. */
const maxComparedLines = 300;

/** @param {string} heading @param {unknown} actual @param {unknown} expected */
function describeInequality(heading, actual, expected) {
  const [left, right] = [show(actual), show(expected)];
  const linesOf = (/** @type {string} */ text) => text.split('\n').slice(0, maxComparedLines);
  if (left.includes('\n') || right.includes('\n')) {
    if (left === right) return `Values have same structure but are not reference-equal:\n\n${left}\n`;
    return `${heading}\n+ actual - expected\n\n${difference(linesOf(left), linesOf(right))}\n`;
  }
  const quotes = [actual, expected].filter((value) => typeof value === 'string').length;
  if (left.length + right.length - 2 * quotes <= 12 && (actual !== 0 || expected !== 0)) return `${heading}\n\n${left} !== ${right}\n`;
  const mismatch = quotes === 2 && left.length + right.length <= 80 ? [...left].findIndex((character, index) => character !== right[index]) : -1;
  return `${heading}\n+ actual - expected\n\n+ ${left}\n- ${right}${mismatch > 2 ? `\n${' '.repeat(mismatch + 2)}^` : ''}\n`;
}

/** @param {string} heading @param {unknown} actual */
function describeEquality(heading, actual) {
  const text = show(actual);
  return text.includes('\n') ? `${heading}\n\n${text}\n` : `${heading}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

/** @param {unknown} actual @param {unknown} expected @param {string | undefined} operator */
function describe(actual, expected, operator) {
  const areObjects = Object(actual) === actual && Object(expected) === expected;
  switch (operator) {
    case 'strictEqual':
      return describeInequality(areObjects ? 'Expected "actual" to be reference-equal to "expected":' : 'Expected values to be strictly equal:', actual, expected);
    case 'deepStrictEqual': return describeInequality('Expected values to be strictly deep-equal:', actual, expected);
    case 'notStrictEqual':
      return describeEquality(areObjects ? 'Expected "actual" not to be reference-equal to "expected":' : 'Expected "actual" to be strictly unequal to:', actual);
    case 'notDeepStrictEqual': return describeEquality('Expected "actual" not to be strictly deep-equal to:', actual);
    case 'deepEqual': return `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\nshould loosely deep-equal\n\n${show(expected)}`;
    case 'notDeepEqual': return `Expected "actual" not to be loosely deep-equal to:\n\n${show(actual)}`;
    default: return `${show(actual)} ${operator} ${show(expected)}`;
  }
}

class AssertionError extends Error {
  /** @param {{message?: unknown, actual?: unknown, expected?: unknown, operator?: string}} options */
  constructor({ message, actual, expected, operator }) {
    super(message == null ? describe(actual, expected, operator) : String(message));
    // The code shows in the stack, which is fixed when it is first read, but not in the name.
    Object.defineProperty(this, 'name', { value: 'AssertionError [ERR_ASSERTION]', writable: true, configurable: true });
    void this.stack;
    Object.assign(this, { name: 'AssertionError', generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator, diff: 'simple' });
  }

  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
}

module.exports = { AssertionError };
