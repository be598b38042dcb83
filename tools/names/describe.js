// Describes what a real runtime has, for internal/sim/names. It runs in Node 10, Node 24 and Chromium.
/* global document, Worker, postMessage */

/**
 * @param {object} object
 * @param {string} name
 */
function typeOf(object, name) {
  try {
    const value = Reflect.get(object, name);
    return typeof value === 'function' ? 'f' : typeof value === 'object' && value !== null ? 'o' : 'v';
    // eslint-disable-next-line no-unused-vars
  } catch (needsAnInstance) {
    return 'v';
  }
}

/**
 * @param {string} scope
 * @param {object} object
 * @param {boolean} [inherited] whether to list the members of its prototypes too
 */
function describe(scope, object, inherited) {
  const names = new Set();
  for (let link = object; link && link !== Object.prototype; link = inherited && Object.getPrototypeOf(link)) {
    Object.getOwnPropertyNames(link).forEach((name) => names.add(name));
  }
  const wanted = [...names].filter((name) => /^[a-z$][\w$]*$/i.test(name) && !/^(constructor|prototype|arguments|caller|describe\w*|typeOf)$/.test(name));
  return `${scope} ${wanted.sort().map((name) => `${name}:${typeOf(object, name)}`).join(' ')} `;
}

/**
 * Describes the prototype of each global class that a model may have, and its static members.
 * @param {Record<string, any>} globals
 */
function describeInterfaces(globals) {
  const modelled = /^(HTML\w*Element|(SVG|MathML)?Element|Node|NodeList|Text|Comment|CharacterData|Document|DocumentFragment|DOMTokenList|\w*Event|EventTarget|Abort\w+|Message\w+|Mutation\w+|Request|Response|Headers|URL\w*|XMLHttpRequest\w*|Storage|Location|Navigator|Scheduler|Task\w+|Crypto|SubtleCrypto|CryptoKey|PerformanceObserver|DocumentType|DOMException|Text\w+coder|Blob|File|FileReader|FormData|ShadowRoot|NamedNodeMap|DOMImplementation|History|CustomElementRegistry|Animation|KeyframeEffect|Range|Selection|TreeWalker|CSSStyleSheet|DOMParser|TrustedTypePolicyFactory|(Resize|Intersection)Observer\w*|Worker|BroadcastChannel|(Readable|Writable|Transform)\w*Stream\w*|Text\w+coderStream|\w+QueuingStrategy)$/;
  return Object.getOwnPropertyNames(globals).sort()
    .filter((name) => modelled.test(name) && typeof globals[name] === 'function' && globals[name].prototype)
    .map((name) => `${describe(name, globals[name].prototype)}\n${describe(`${name}.constructor`, globals[name])}`);
}

if (typeof module === 'object') {
  module.exports = { describe, describeInterfaces };
} else {
  const lines = [describe('globalThis', globalThis, true), describe('console', console), describe('performance', performance, true), ...describeInterfaces(globalThis)];
  const report = () => postMessage(describe('worker', globalThis, true));
  const worker = new Worker(URL.createObjectURL(new Blob([`${typeOf}\n${describe}\n(${report})()`])));
  worker.onmessage = ({ data }) => (document.body.textContent = [...lines, data].join('\n'));
}
