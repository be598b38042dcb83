const { hide } = require('builtins');

/**
 * @param {unknown} error
 * @param {unknown} suppressed
 * @param {string | undefined} message
 */
function SuppressedError(error, suppressed, message) {
  /** @type {Error} */
  const made = Reflect.construct(Error, [message], new.target ?? SuppressedError);
  hide(made, 'error', error);
  hide(made, 'suppressed', suppressed);
  return made;
}

Object.setPrototypeOf(SuppressedError, Error);
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype);
Object.defineProperty(SuppressedError, 'prototype', { writable: false });
hide(SuppressedError.prototype, 'name', 'SuppressedError');
hide(SuppressedError.prototype, 'message', '');

/**
 * @param {unknown} error
 * @param {unknown} earlier
 */
function suppress(error, earlier) {
  return SuppressedError(error, earlier, 'An error was suppressed during disposal');
}

module.exports = { SuppressedError, suppress };
