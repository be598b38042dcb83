// Trusted Types on a page that does not enforce them, where a policy only makes text.

/**
 * @param {string} kind
 * @param {string} text
 */
const trusted = (kind, text) => ({ toString: () => text, toJSON: () => text, [Symbol.toStringTag]: `Trusted${kind}` });

/**
 * @param {unknown} name
 * @param {Record<string, ((...values: unknown[]) => unknown) | undefined>} rules
 */
function createPolicy(name, rules = {}) {
  const methods = ['createHTML', 'createScript', 'createScriptURL'].map((method) => [method, (/** @type {unknown} */ input, /** @type {unknown[]} */ ...rest) => {
    const rule = rules[method];
    if (!rule) throw new TypeError(`Failed to execute '${method}' on 'TrustedTypePolicy': Policy ${name}'s TrustedTypePolicyOptions did not specify a '${method}' member.`);
    return trusted(method.slice('create'.length), `${rule(`${input}`, ...rest)}`);
  }]);
  return { name: `${name}`, ...Object.fromEntries(methods) };
}

module.exports = { trustedTypes: host.guard({ createPolicy, defaultPolicy: null, emptyHTML: trusted('HTML', ''), emptyScript: trusted('Script', '') }, 'TrustedTypePolicyFactory', 'trustedTypes') };
