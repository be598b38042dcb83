// models: node
// Libraries test what kind a function is, read call sites, and wrap what they never call.
const L = (f) => { try { console.log(f()) } catch (e) { console.log(e.name, e.message) } };
L(() => JSON.stringify({ a: JSON.rawJSON('1e1000') })); L(() => JSON.parse('[1.0,{"a":"x\\"y"}]', (k, v, c) => c.source ?? v));
L(() => { const s = new DisposableStack(); s.defer(() => console.log('a')); s.adopt(1, console.log); { using t = s.move(); } return s.disposed });
L(() => { const i = new Int32Array(new SharedArrayBuffer(8)); Atomics.store(i, 0, 5); return [Atomics.add(i, 0, 2), Atomics.compareExchange(i, 0, 7, 1), i[0], Atomics.wait(i, 0, 1, 5), Atomics.wait(i, 0, 0), Atomics.notify(i, 0), i.buffer instanceof ArrayBuffer, i.buffer] });
L(() => { const p = Error.prepareStackTrace; Error.prepareStackTrace = (_, s) => s; function inner() { return new Error().stack } const s = inner(); Error.prepareStackTrace = p; return [s[0].getFunctionName(), s[0].getLineNumber(), s[0].getFileName() === __filename] });
L(() => { class E extends Error { constructor() { super('m'); this.name = 'E'; Error.captureStackTrace(this, E) } } return new E().stack.split('\n')[0] });
L(() => { const o = { name: 'N', message: 'm' }; Error.captureStackTrace(o); o.message = 'later'; return o.stack.split('\n')[0] });
L(() => console.createTask('a').run(() => 3)); L(() => [Object.hasOwn(globalThis, 'Map'), globalThis.hasOwnProperty('WeakSet'), typeof Math.sumPrecise, Error.name, TypeError.length, Object.getPrototypeOf(TypeError) === Error, String(Error), String(Promise.all)]);
L(() => { async function f(a) { /* c */ await a } return [String(f), f, async () => {}, { async *g() {} }.g, class { static async m() {} }.m.constructor.name, Object.prototype.toString.call(f)] });
L(() => { try { null.x } catch (e) { return e.constructor === TypeError } }); L(() => { try { [].reduce(L) } catch ({ message, stack }) { return stack.includes(message) && message } });
L(() => { const cp = require('child_process'); const w = require('util').promisify(cp.execFile); cp.exec.extra = 1; class X extends require('dgram').Socket {} return [typeof w, cp.exec === cp.exec, cp.exec.extra, typeof cp.spawn.bind(null), cp.fork.name, typeof WebAssembly] });
L(() => { const p = Array.prototype; p['m' + 'ap'] = function () { return 'mine' }; return [[1].map(), new URLSearchParams({ a: 1 }).toString()] });
L(() => { async function f() {} new f() });
