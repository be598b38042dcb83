/**
 * Gives an object properties whose values are made when they are first read, so that what a program
 * does not use costs it nothing.
 * @template {object} Target @param {Target} target @param {Record<string, () => unknown>} makers
 */
module.exports = function lazily(target, makers) {
  for (const [name, make] of Object.entries(makers)) {
    /** @this {object} @param {unknown} value */
    const set = function (value) {
      Reflect.defineProperty(this, name, { value, writable: true, configurable: true, enumerable: true });
      return value;
    };
    Object.defineProperty(target, name, { get: () => set.call(target, make()), set, configurable: true, enumerable: true });
  }
  return target;
};
