const { isObject } = require('builtins');

/**
 * Is a `using` declaration. It lists the resource as disposal.go expects it.
 * @param {unknown[][]} resources
 * @param {unknown} value
 * @param {boolean} [isAsync]
 */
function addResource(resources, value, isAsync) {
  if (value == null) {
    if (isAsync) resources.push([true]);
    return value;
  }
  if (!isObject(value)) throw new TypeError('An object is expected with `using` declarations');
  const awaited = isAsync ? value[Symbol.asyncDispose] : undefined;
  const method = awaited ?? value[Symbol.dispose];
  if (typeof method !== 'function') throw new TypeError(`Symbol(Symbol.${awaited == null ? 'dispose' : 'asyncDispose'}) is not a function`);
  // What a synchronous method returns is not awaited, but what it throws is.
  const adapted = () => {
    try {
      return void Reflect.apply(method, value, []);
    } catch (error) {
      return Promise.reject(error);
    }
  };
  resources.push([isAsync, isAsync && awaited == null ? adapted : method, value]);
  return value;
}

module.exports = { addResource };
