// Tells built-in objects apart by what they are, whatever their prototype or tag claims.

const { proxyParts, compiledText } = require('native/reflection');

/**
 * @param {object} prototype
 * @param {PropertyKey} key
 * @returns {Function}
 */
function getterOf(prototype, key) {
  return /** @type {Function} */ (Object.getOwnPropertyDescriptor(prototype, key)?.get);
}

/**
 * Each of these throws for any other kind of object.
 * @type {[string, Function][]}
 */
const probes = [
  ['Map', Map.prototype.has],
  ['Set', Set.prototype.has],
  ['WeakMap', WeakMap.prototype.has],
  ['WeakSet', WeakSet.prototype.has],
  ['ArrayBuffer', getterOf(ArrayBuffer.prototype, 'byteLength')],
  ['Symbol', Symbol.prototype.valueOf],
  ['BigInt', BigInt.prototype.valueOf],
];

const kindByPrototype = new Map([
  [Object.getPrototypeOf(new Map().keys()), 'Map Iterator'],
  [Object.getPrototypeOf(new Set().keys()), 'Set Iterator'],
]);

/** @type {Record<string, {prototype: {valueOf(): unknown}} | undefined>} */
const boxes = { Number, String, Boolean, Symbol, BigInt };

const typedArrayTag = getterOf(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);

/**
 * @param {object} object
 * @returns {string} "Array", "Error", "Map", "TypedArray", "Proxy" and so on, or else "Object".
 */
function kindOf(object) {
  if (proxyParts(object)) return 'Proxy';
  if (typeof object === 'function') return 'Function';
  if (host.promiseState(object)) return 'Promise';
  const className = host.className(object);
  if (['Array', 'Error', 'RegExp', 'Date', 'Arguments', 'Number', 'String', 'Boolean'].includes(className)) return className;
  if (ArrayBuffer.isView(object)) return typedArrayTag.call(object) ? 'TypedArray' : 'DataView';
  if (!(Symbol.toStringTag in object)) return 'Object';
  for (const [kind, probe] of probes) {
    try {
      probe.call(object);
      return kind;
    } catch {
      continue;
    }
  }
  const tag = Object.getOwnPropertyDescriptor(object, Symbol.toStringTag);
  if (tag?.value === 'Module' && !tag.configurable) return 'Module';
  return kindByPrototype.get(Object.getPrototypeOf(object)) ?? 'Object';
}

/**
 * The source text is all that tells an async function, which is compiled to a plain one.
 * @param {Function} callable
 */
function functionKind(callable) {
  const source = compiledText(callable);
  if (/^class[\s{]/.test(source)) return 'class';
  if (source.startsWith('async function* ')) return 'AsyncGeneratorFunction';
  if (source.startsWith('async ')) return 'AsyncFunction';
  return /^(function\s*|static\s*)?\*/.test(source) ? 'GeneratorFunction' : 'Function';
}

/**
 * Gives the primitive inside an object of a kind such as "Number", and undefined for other kinds.
 * @param {object} object
 * @param {string} kind
 */
function unbox(object, kind) {
  return boxes[kind]?.prototype.valueOf.call(object);
}

/** @param {unknown} value */
function isError(value) {
  return value instanceof Error || (typeof value === 'object' && value !== null && host.className(value) === 'Error');
}

/**
 * @param {object} object
 * @returns {(string | symbol)[]}
 */
function enumerableKeys(object) {
  const symbols = Object.getOwnPropertySymbols(object).filter((symbol) => Object.prototype.propertyIsEnumerable.call(object, symbol));
  return [...Object.keys(object), ...symbols];
}

/**
 * Gives an object's own `constructor`, without running a getter.
 * @param {object} holder
 */
function ownConstructor(holder) {
  /** @type {unknown} */
  const value = Object.getOwnPropertyDescriptor(holder, 'constructor')?.value;
  return typeof value === 'function' ? value : undefined;
}

module.exports = { ownConstructor, kindOf, functionKind, unbox, isError, enumerableKeys, proxyParts, typedArrayTag };
