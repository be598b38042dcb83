// Prints the globals and built-in modules of the Node that runs it. It must parse in Node 10.
const { describe, describeInterfaces } = require('./describe.js');

const lines = [describe('globalThis', global, true), describe('console', console), describe('WebAssembly', WebAssembly), describe('performance', require('perf_hooks').performance, true)];
const modules = require('module').builtinModules.filter((name) => !/^(_|internal|v8\/|node-inspect|sys$)/.test(name));
lines.push(`modules ${modules.map((name) => `${name}:o`).join(' ')} `);
for (const name of modules) {
  const exported = require(name);
  if (name !== 'console') lines.push(describe(name, exported));
  for (const member of Object.getOwnPropertyNames(exported).filter((key) => /^[A-Z][a-z]|^URL/.test(key))) {
    const value = exported[member];
    if (typeof value === 'function' && value.prototype) lines.push(describe(`${name}.${member}`, value.prototype));
  }
}
lines.push(describe('Buffer.constructor', Buffer));
lines.push(describe('process.stdin', process.stdin, true), describe('process.stdout', process.stdout, true));
lines.push(describe('util.types', require('util').types), describe('fs.promises', require('fs').promises));
lines.push(...describeInterfaces(global));
console.log(lines.join('\n'));
process.exit(0);
