// models: node
// Groups indent every line, counters count by label, and tables are drawn to their widest cell.
console.group('outer', 1);
console.log('a\nb', { key: 'x'.repeat(80) });
console.groupCollapsed();
console.count();
console.count('x');
console.count();
console.countReset();
console.count();
console.groupEnd();
console.table([{ a: 1, b: 'two' }, { a: { x: 1, y: 2, z: 3 }, c: [1, 2, 3, 4] }, 5]);
console.groupEnd();
console.groupEnd();
console.table({ row: { 漢字: '😀' }, other: { b: null } });
console.table([[1, 2], [3]], ['1']);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set(['s']));
console.table([]);
console.table('plain');
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 });
console.dir('text');
console.assert(true, 'silent');
