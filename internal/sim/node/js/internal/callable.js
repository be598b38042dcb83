/**
 * Turns a class into a constructor of Node's older kind, which may be called without `new` or on an
 * object of the caller's, as in `EventEmitter.call(this)`. The class's static `setUp` takes the place
 * of its constructor. Its methods become enumerable, since mixins copy them.
 * @template {object} Self
 * @template {unknown[]} Parameters
 * @param {{name: string, prototype: object, setUp(self: Self, ...parameters: Parameters): void}} Class
 * @returns {Callable<Self, Parameters>}
 */
module.exports = function callable(Class) {
  /** @this {Self | undefined} @param {Parameters} parameters @returns {unknown} */
  function Constructor(...parameters) {
    if (this == null || Reflect.get(this, Class.name) === Constructor) return Reflect.construct(Constructor, parameters);
    return Class.setUp(this, ...parameters);
  }
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (Object.getOwnPropertyDescriptor(prototype, name)?.value) Object.defineProperty(prototype, name, { enumerable: name !== 'constructor' });
  }
  prototype.constructor = Constructor;
  Constructor.prototype = prototype;
  Object.defineProperty(Constructor, 'name', { value: Class.name });
  return Object.setPrototypeOf(Constructor, Object.getPrototypeOf(Class));
};
