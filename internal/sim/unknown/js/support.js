// What package unknown leaves to the interpreter, for values that are known.

/** @typedef {(left: never, right: never) => unknown} Operator */

/** @type {Record<string, Operator>} */
module.exports = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  in: (left, right) => left in right,
  instanceof: (/** @type {object} */ left, right) => left instanceof right,
  typeof: (operand) => typeof operand,
  'unary-': (operand) => -operand,
  'unary+': (operand) => +operand,
  'unary~': (operand) => ~operand,
  '++': (/** @type {number | bigint} */ operand) => (typeof operand === 'bigint' ? operand + 1n : Number(operand) + 1),
  '--': (/** @type {number | bigint} */ operand) => (typeof operand === 'bigint' ? operand - 1n : Number(operand) - 1),
  text: (operand) => `${operand}`,
  ownValue: (object, key) => Reflect.getOwnPropertyDescriptor(object, key)?.value,
  /** Takes a few values from a generator, and gives a promise of its end if it is async. */
  exhaust(/** @type {Iterator<unknown> | AsyncIterator<unknown>} */ generator) {
    /** @type {(left: number) => unknown} */
    const take = (left) => {
      const goOn = (/** @type {IteratorResult<unknown>} */ step) => (step.done || left === 0 ? undefined : take(left - 1));
      const step = generator.next();
      return 'then' in step ? step.then(goOn) : goOn(step);
    };
    return take(4);
  },
  // A bound class can be called and constructed, and has no property that a proxy would have to keep.
  target: () => class {}.bind(null),
};
