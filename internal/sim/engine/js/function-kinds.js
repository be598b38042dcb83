// Async functions are compiled to plain ones whose source text still starts with `async`. This gives
// them back the constructor and the tag by which programs recognise them.

const sourceOf = Function.prototype.toString;

/** @param {string} name */
function standIn(name) {
  const constructor = function () {
    host.unmodelled(`the ${name} constructor`);
  };
  return Object.defineProperty(constructor, 'name', { value: name });
}

const AsyncFunction = standIn('AsyncFunction');
const AsyncGeneratorFunction = standIn('AsyncGeneratorFunction');

/** @param {unknown} value */
function asyncKind(value) {
  const source = typeof value === 'function' ? sourceOf.call(value) : '';
  if (source.startsWith('async function* ')) return AsyncGeneratorFunction;
  return source.startsWith('async ') ? AsyncFunction : undefined;
}

/**
 * @param {PropertyKey} key
 * @param {(value: unknown) => unknown} read
 */
function derive(key, read) {
  Object.defineProperty(Function.prototype, key, {
    configurable: true,
    get() {
      return read(this);
    },
    set(value) {
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

derive('constructor', (value) => asyncKind(value) ?? Function);
derive(Symbol.toStringTag, (value) => asyncKind(value)?.name);
