const { expose, defineConstants } = require('interface');

/** @type {Record<string, number | undefined>} */
const legacyCodes = {
  IndexSizeError: 1, HierarchyRequestError: 3, WrongDocumentError: 4, InvalidCharacterError: 5, NoModificationAllowedError: 7,
  NotFoundError: 8, NotSupportedError: 9, InUseAttributeError: 10, InvalidStateError: 11, SyntaxError: 12, InvalidModificationError: 13,
  NamespaceError: 14, InvalidAccessError: 15, TypeMismatchError: 17, SecurityError: 18, NetworkError: 19, AbortError: 20,
  URLMismatchError: 21, QuotaExceededError: 22, TimeoutError: 23, InvalidNodeTypeError: 24, DataCloneError: 25,
};

class DOMException extends Error {
  #message;
  #name;

  /**
   * @param {unknown} [message]
   * @param {string | {name?: string, cause?: unknown}} [name]
   */
  constructor(message = '', name = 'Error') {
    const options = typeof name === 'object' && name !== null && host.rules.domExceptionTakesOptions ? name : { name };
    super(undefined, 'cause' in options ? { cause: options.cause } : undefined);
    this.#message = `${message}`;
    this.#name = `${options.name ?? 'Error'}`;
  }

  get message() { return this.#message; }
  get name() { return this.#name; }
  get code() { return Object.hasOwn(legacyCodes, this.#name) ? legacyCodes[this.#name] : 0; }
}

for (const [name, value] of Object.entries(legacyCodes)) {
  const constant = name.replace(/Error$/, 'Err').replace('InUse', 'Inuse').replace(/(?<=.)(?=[A-Z][a-z])/g, '_').toUpperCase();
  defineConstants(DOMException, { [constant]: value });
}
// No error has these codes any more.
defineConstants(DOMException, { DOMSTRING_SIZE_ERR: 2, NO_DATA_ALLOWED_ERR: 6, VALIDATION_ERR: 16 });

expose({ DOMException });

module.exports = { DOMException };
