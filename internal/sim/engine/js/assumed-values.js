// What stands in for the names that a toolchain supplies: declared globals, a bundler's environment,
// and the macros of a component's compiler.

const printer = Symbol.for('nodejs.util.inspect.custom');

/**
 * Makes a value that can be read, called, constructed and printed. It does nothing, and so do its parts.
 * @param {string} name
 * @param {string} declared the name of the whole that it is a part of
 * @returns {object}
 */
function assumed(name, declared = name) {
  /** @type {Map<string | symbol, unknown>} */
  const members = new Map();
  members.set(Symbol.toPrimitive, (/** @type {string} */ hint) => (hint === 'number' ? 1 : name));
  members.set(Symbol.iterator, () => [assumed(`${name}[0]`, declared), assumed(`${name}[1]`, declared)].values());
  members.set(printer, () => name).set('toJSON', () => name).set('toString', () => name).set('name', name).set('length', 1);
  const use = () => host.assume('modules.declared', { name: declared });
  const call = () => {
    use();
    return assumed(`${name}()`, declared);
  };
  // A bound function can be constructed, and has no property that a proxy must report truly.
  const target = Object.assign(function () {}.bind(null), { [printer]: () => name });
  return new Proxy(Object.defineProperty(target, 'name', { value: name }), {
    get(_, key) {
      if (key === '__esModule') return undefined;
      use();
      // Nothing says when it would settle.
      if (key === 'then') return () => host.stop('modules.declared-promise', { name });
      if (typeof key === 'string' && !members.has(key)) members.set(key, assumed(`${name}.${key}`, declared));
      return members.get(key);
    },
    set: (_, key, value) => Boolean(members.set(key, value)),
    apply: call,
    construct: call,
  });
}

/**
 * Makes data of any shape, to try in place of an assumed answer: each member is there, and a method
 * calls the functions that it is given twice.
 * @returns {object}
 */
function anything() {
  /** @type {Map<string | symbol, unknown>} */
  const members = new Map();
  members.set(Symbol.toPrimitive, () => 2).set(Symbol.iterator, () => [anything(), anything()].values());
  members.set(printer, () => 'any').set('toJSON', () => 'any').set('length', 2).set('then', undefined);
  return new Proxy(Object.assign(function () {}.bind(null), { any: 1, other: 2, [printer]: () => 'any' }), {
    get(_, key) {
      if (typeof key === 'string' && !members.has(key)) members.set(key, anything());
      return members.get(key);
    },
    has: () => true,
    apply(_, __, given) {
      for (const callback of given) if (typeof callback === 'function') for (const index of [0, 1]) callback(anything(), index);
      return anything();
    },
  });
}

/**
 * Makes import.meta.env, or process.env in a page, as a development server would.
 * @param {string} holder
 */
function environment(holder) {
  /** @type {Record<string, unknown>} */
  const known = { NODE_ENV: 'development', MODE: 'development', DEV: true, PROD: false, SSR: host.kind === 'node', BASE_URL: '/' };
  return new Proxy({}, {
    get(target, key) {
      if (typeof key !== 'string' || key in target) return Reflect.get(target, key);
      const value = [known[key] ?? key, typeof known[key] === 'boolean' ? !known[key] : '3', undefined][Math.min(host.variant, 2)];
      host.assume('modules.setting', { name: `${holder}.${key}`, value: JSON.stringify(value) });
      return value;
    },
  });
}

/** @param {unknown} value */
const itself = (value) => value;

/** @param {unknown} value */
function derived(value) {
  host.assume('modules.derived');
  return value;
}

/** Calling these changes no order, so only a use of what they give is an assumption. */
const declarations = ['defineProps', 'withDefaults', 'defineEmits', 'defineExpose', 'defineModel', 'defineOptions', 'defineSlots', '$props'];

/** @type {Record<string, unknown>} */
const runes = {
  $state: Object.assign(itself.bind(null), { raw: itself, snapshot: itself }),
  $derived: Object.assign(derived.bind(null), { by: (/** @type {() => unknown} */ compute) => derived(compute()) }),
  $bindable: itself,
};

/**
 * Gives a macro of Vue or a rune of Svelte, and undefined for any other name.
 * @param {string} name
 */
function macro(name) {
  return declarations.includes(name) ? () => assumed(`${name}()`) : runes[name];
}

module.exports = { anything, assumed, environment, macro };
