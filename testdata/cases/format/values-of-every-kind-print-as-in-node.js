// models: node
// Values of every kind print as Node prints them.
const { log } = console;
log(-0, 1e21, 10n, NaN, Symbol('s'), [-0, 10n, Symbol('s'), undefined, null]);
log(['a\nb', "it's", 'say "it\'s"', '`\'"', '\x00\x7f\\', '\ud800', '😀']);
log({ long: 'first line of a long text\n'.repeat(4), [Symbol('key')]: 1, 'a-b': 2, $: 3, ['__proto__']: 4 });
log({ get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} });
log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }), Object.create(Object.create(null)));
class Shape { sides = 3; static count = 1; }
class Square extends Shape { get [Symbol.toStringTag]() { return 'Tag'; } }
log(Shape, Square, class {}, new Shape(), new Square(), new (class {})(), Shape.prototype);
log(function () {}, function named() {}, async () => {}, function* steps() {}, async function* stream() {}, Math.max, (() => {}).bind(null));
log({ method() {}, async wait() {}, *each() {}, async *flow() {} }, Object.assign(() => {}, { extra: 1 }));
log((function* () {})(), (async function* () {})(), [][Symbol.iterator](), (function () { return arguments; })(1, 2));
log(new Number(-0), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('s')), Object.assign(new Number(1), { a: 1 }));
log(new Date(0), new Date(NaN), /a+/gi, Object.assign(/a/, { b: 1 }), new (class Day extends Date {})(0), 'abc'.match(/(?<x>b)/));
log(new Uint8Array(3), new Float64Array([0.5, -0]), new BigInt64Array(1), new Uint8Array(), new Uint16Array(120));
log(new Uint8Array([1, 255]).buffer, new ArrayBuffer(0), new DataView(new ArrayBuffer(2)));
log(new WeakMap(), new WeakSet(), new WeakRef(Shape.prototype), new Map([[{ a: 1 }, new Set([[1]])]]), new (class Bag extends Set {})([1]));
const pairs = new Map([['a', 1], ['b', 2]]);
const keys = pairs.keys();
log(keys, pairs.values(), pairs.entries(), new Set([1]).values(), new Set([1]).entries(), keys.next(), keys, [...keys]);
log(new Proxy({ a: 1 }, { get: () => log('trap'), ownKeys: () => log('trap') }), new Proxy([1], {}), new Proxy(function f() {}, {}));
log([, 1, , , 2, ,], new Array(5), Object.assign([1], { extra: true }), new (class List extends Array {})(2).fill(0), [[], {}]);
log([[[[1]]]], { a: { b: { c: new Map([[1, 2]]), d: new Shape(), e: {}, f: [], g: Object.create(null), h() {} } } });
for (const length of [7, 17, 26, 101]) log(Array.from({ length }, (_, index) => index ** 2), Array.from({ length }, (_, index) => 'w'.repeat(index % 9)));
log(Array.from({ length: 12 }, (_, index) => '漢字'.repeat(index % 3)), Array.from({ length: 8 }, (_, id) => ({ id })));
for (const width of [58, 59, 60, 61, 62, 63, 64]) log({ key: 'x'.repeat(width), b: 1 });
const ring = { list: [] };
ring.list.push(ring, ring.list);
log(ring, Promise.resolve({ a: [1] }), new Promise(() => {}), Math, JSON);
log({ [Symbol.for('nodejs.util.inspect.custom')]: (depth) => `depth ${depth}\nnext` }, [{ [Symbol.for('nodejs.util.inspect.custom')]: () => ({ other: 1 }) }]);
log('%s|%s|%s|%s|%s|%s', -0, 1n, { a: { b: 1 } }, [1, [2]], { toString: () => 'own' }, Symbol('s'));
log('%s|%s|%s|%s', new Shape(), new Date(0), null, new (class { toString() { return 'class'; } })());
log('%d|%d|%d|%i|%i|%f|%j|%j|%c|%%|%x|%s', '0x10', {}, 2n, '12.9px', -0.5, '1.5e3', { a: [1] }, ring, 'color: red');
log('%o|%O', [1, { a: 2 }], { a: { b: { c: { d: 1 } } } });
log('100%', '%%', 1);
log('%%');
