// models: node
// util, assert, url and querystring compute what Node's do.
const util = require('node:util');
const assert = require('node:assert');
const url = require('node:url');
const querystring = require('node:querystring');
const samples = [async () => {}, function* () {}, Promise.resolve(), new Map().keys(), new Date(), /a/, new TypeError(), new Proxy({}, {}), new Uint8Array(), Object(1), 1, null];
for (const sample of samples) console.log(Object.keys(util.types).filter((name) => util.types[name](sample)).sort().join());
const ring = () => { const self = {}; self.self = self; return self; };
const pairs = [[[1], ['1']], [NaN, NaN], [0, -0], [new Set([{}]), new Set([{}])], [new Map([[1, 2]]), new Map([[1, 3]])], [ring(), ring()],
  [new Date(0), new Date(1)], [new Error('a'), new Error('b')], [Object.create(null), {}], [[, 1], [undefined, 1]], [{ a: undefined }, {}]];
const passes = (check) => { try { check(); return true; } catch { return false; } };
for (const [left, right] of pairs) console.log(util.isDeepStrictEqual(left, right), passes(() => assert.deepEqual(left, right)));
for (const check of [
  () => assert(false, 'own words'), () => assert.equal(1, 2), () => assert.strictEqual(1, 2), () => assert.strictEqual('a long first text', 'a long second text'),
  () => assert.notStrictEqual(1, 1), () => assert.strictEqual({}, { a: 1 }), () => assert.deepStrictEqual({ a: 1, b: [2] }, { a: 1, b: [3] }), () => assert.strict.deepEqual([1], [1, 2]),
  () => assert.deepEqual({ a: 1 }, { a: 2 }), () => assert.notDeepStrictEqual([1], [1]), () => assert.fail(), () => assert.match('a', /b/), () => assert.ifError(new Error('x')),
  () => assert.throws(() => {}, TypeError), () => assert.throws(() => { throw new Error('a'); }, /b/), () => assert.throws(() => { throw new Error('a'); }, TypeError),
  () => assert.doesNotThrow(() => { throw new Error('a'); }), () => util.promisify(1),
]) try { check(); console.log('passed'); } catch (error) { console.log(error.name, error.code, error.operator, error.generatedMessage, JSON.stringify(error.message)); }
console.log(url.parse('HTTP://me:pw@Example.test:80/a b?x=1&x=2#h', true), url.parse('/only/path?q').path, url.parse('http://a.test').href);
console.log(url.format({ protocol: 'https', hostname: 'a.test', port: 1, pathname: 'p', query: { a: [1, 2] } }), url.resolve('/a/b', 'c'), url.resolve('http://a.test/x', '/y'));
console.log(url.fileURLToPath('file:///a%20b'), url.pathToFileURL('/a b/#?%').href);
console.log(querystring.parse('a=1&a=2&b=x+y&c&d=%E2%82%AC%'), querystring.stringify({ a: [1, 2], b: 'x y', c: null }, ';', ':'));
for (let tick = 1, ruler = Promise.resolve(); tick <= 6; tick++) ruler = ruler.then(() => console.log('tick', tick));
assert.rejects(Promise.reject(new Error('a')), { message: 'a' }).then(() => console.log('rejects'));
assert.doesNotReject(async () => {}).then(() => console.log('doesNotReject'));
util.promisify((callback) => callback(null, 'promisified'))().then(console.log);
const controller = new AbortController();
util.aborted(controller.signal, {}).then(() => console.log('aborted'));
controller.abort();
