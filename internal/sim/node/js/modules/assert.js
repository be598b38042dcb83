const { AssertionError } = require('internal/assertion-error');
const { checkType, coded, invalidType, show } = require('internal/errors');

/**
 * @param {unknown} message The program's own, which may be an error to throw.
 * @param {{actual?: unknown, expected?: unknown, operator: string}} details
 * @param {string} [otherwise]
 * @returns {never}
 */
function refuse(message, details, otherwise) {
  if (message instanceof Error) throw message;
  throw Object.assign(new AssertionError({ ...details, message: message ?? otherwise }), { generatedMessage: !message });
}

/** @param {unknown} value @param {unknown} [message] */
function ok(value, message) {
  if (!value) refuse(message, { actual: value, expected: true, operator: '==' }, 'The expression evaluated to a falsy value');
}

/** @typedef {(actual: unknown, expected: unknown) => boolean} Test */

/** @param {string} operator @param {Test} test */
function comparing(operator, test, wanted = true) {
  return (/** @type {unknown} */ actual, /** @type {unknown} */ expected, /** @type {unknown} */ message) => {
    if (test(actual, expected) !== wanted) refuse(message, { actual, expected, operator });
  };
}

/** @type {Test} */
// eslint-disable-next-line eqeqeq
const loosely = (actual, expected) => actual == expected || Object.is(actual, expected);
/** @type {Test} */
const deeply = (actual, expected) => require('internal/deep-equal').isDeepEqual(actual, expected, false);
/** @type {Test} */
const deeplyAndStrictly = (actual, expected) => require('internal/deep-equal').isDeepEqual(actual, expected, true);

/** @param {string} operator @param {boolean} wanted */
function matching(operator, wanted) {
  return (/** @type {unknown} */ actual, /** @type {RegExp} */ expected, /** @type {unknown} */ message) => {
    if (!(expected instanceof RegExp)) throw invalidType('regexp', 'an instance of RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === wanted) return;
    const verdict = wanted ? 'did not match' : 'was expected to not match';
    refuse(message, { actual, expected, operator }, `The input ${verdict} the regular expression ${expected}. Input:\n\n${show(actual)}\n`);
  };
}

/**
 * Says how an error differs from what assert.throws was told to expect, if it does.
 * @param {Thrown} error @param {Expected | undefined} expected
 */
function mismatch(error, expected) {
  if (expected === undefined) return undefined;
  if (expected instanceof RegExp) {
    return expected.test(String(error)) ? undefined : `The input did not match the regular expression ${expected}. Input:\n\n${show(String(error))}\n`;
  }
  if (!(expected instanceof Function)) {
    const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
    const differs = (/** @type {string} */ key) =>
      !(expected[key] instanceof RegExp && typeof error[key] === 'string' && expected[key].test(error[key])) && !deeplyAndStrictly(error[key], expected[key]);
    return Object(error) !== error || keys.some(differs) ? 'Expected values to be strictly deep-equal' : undefined;
  }
  if (expected.prototype && error instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) {
    return `The error is expected to be an instance of "${expected.name}". Received "${error?.name}"\n\nError message:\n\n${error?.message}`;
  }
  const verdict = expected.call({}, error);
  return verdict === true ? undefined : `The validation function is expected to return "true". Received ${show(verdict)}\n\nCaught error:\n\n${error}`;
}

/** @typedef {Record<string, unknown>} Thrown may be any value */
/** @typedef {RegExp | Function | Record<string, unknown>} Expected */
/** @typedef {[expected?: Expected | string, message?: unknown]} Rest */
/** @typedef {{error: Thrown} | undefined} Failure */

/** @param {Function} action @returns {Failure} */
function attempt(action) {
  checkType(action, 'function', 'fn');
  try {
    action();
    return undefined;
  } catch (error) {
    return { error: /** @type {Thrown} */ (error) };
  }
}

/** @param {PromiseLike<unknown> | (() => PromiseLike<unknown>)} source A promise, or a function that returns one. @returns {Promise<Failure>} */
async function attemptAsync(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (typeof promise?.then !== 'function') {
    if (typeof source !== 'function') throw invalidType('promiseFn', 'of type function or an instance of Promise', source);
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `Expected instance of Promise to be returned from the "promiseFn" function but got ${show(promise)}.`);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error: /** @type {Thrown} */ (error) };
  }
}

/** @param {string} operator @param {string} noun @param {Failure} failure @param {Rest} rest */
function expectFailure(operator, noun, failure, rest) {
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : [rest[0], rest[1]];
  if (!failure) refuse(`Missing expected ${noun}${expected && 'name' in expected && expected.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`, { expected, operator });
  const complaint = mismatch(failure.error, expected);
  if (complaint) refuse(message, { actual: failure.error, expected, operator }, complaint);
}

/** @param {string} operator @param {string} noun @param {Failure} failure @param {Rest} rest */
function expectSuccess(operator, noun, failure, rest) {
  if (!failure) return;
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : [rest[0], rest[1]];
  if (mismatch(failure.error, expected)) throw failure.error;
  refuse(`Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${failure.error?.message}"`, { actual: failure.error, expected, operator });
}

const members = {
  AssertionError,
  ok,
  fail: (/** @type {unknown} */ message) => refuse(message, { operator: 'fail' }, 'Failed'),
  equal: comparing('==', loosely),
  notEqual: comparing('!=', loosely, false),
  strictEqual: comparing('strictEqual', Object.is),
  notStrictEqual: comparing('notStrictEqual', Object.is, false),
  deepEqual: comparing('deepEqual', deeply),
  notDeepEqual: comparing('notDeepEqual', deeply, false),
  deepStrictEqual: comparing('deepStrictEqual', deeplyAndStrictly),
  notDeepStrictEqual: comparing('notDeepStrictEqual', deeplyAndStrictly, false),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),

  /** @param {Function} action @param {Rest} rest */
  throws(action, ...rest) {
    expectFailure('throws', 'exception', attempt(action), rest);
  },
  /** @param {Function} action @param {Rest} rest */
  doesNotThrow(action, ...rest) {
    expectSuccess('doesNotThrow', 'exception', attempt(action), rest);
  },
  /** @param {PromiseLike<unknown>} source @param {Rest} rest */
  async rejects(source, ...rest) {
    expectFailure('rejects', 'rejection', await attemptAsync(source), rest);
  },
  /** @param {PromiseLike<unknown>} source @param {Rest} rest */
  async doesNotReject(source, ...rest) {
    expectSuccess('doesNotReject', 'rejection', await attemptAsync(source), rest);
  },
  /** @param {Thrown | null | undefined} actual */
  ifError(actual) {
    if (actual == null) return;
    refuse(`ifError got unwanted exception: ${typeof actual.message === 'string' ? actual.message : show(actual)}`, { actual, expected: null, operator: 'ifError' });
  },
};

const strict = Object.assign((/** @type {unknown} */ value, /** @type {unknown} */ message) => ok(value, message), members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});

host.guard(Object.assign(strict, { strict }), 'assert', 'assert');

module.exports = host.guard(Object.assign(ok, members, { strict }), 'assert', 'assert');
