// models: browser node
// Past 2 ** 63, a processor's own conversion to an integer gives any value, and the language's gives the lowest bits.
const huge = [1e30, -1e30, 2 ** 63, 2 ** 63 + 2048, -(2 ** 64) - 4096, Number.MAX_VALUE, Infinity, NaN, '1e30', 300.7];
for (const Class of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array]) {
  const fresh = () => new Class(huge.length);
  const each = (store) => huge.reduce((cells, value, index) => { store(cells, index, value); return cells; }, fresh());
  const ways = [
    new Class(huge), new Class(new Float64Array(huge)), new Class(huge.values()), new (class extends Class {})(huge),
    Class.from(huge), Class.from(huge.keys(), (index) => huge[index]), Class.of(...huge), fresh().map((_, index) => huge[index]),
    each((cells) => cells.set(huge)),
    each((cells, index, value) => cells.fill(value, index)),
    each((cells, index, value) => { cells[index] = value; }),
    each((cells, index, value) => { cells[String(index)] = value; }),
    each((cells, index, value) => { cells[index] += Number(value); }),
    each((cells, index, value) => { [cells[index]] = [value]; }),
    each((cells, index, value) => { ({ value: cells[index] = 0 } = { value }); }),
    each((cells, index, value) => { for (cells[index] of [value]); }),
    each((cells, index, value) => Reflect.set(cells, index, value)),
  ];
  console.log(Class.name, Class.BYTES_PER_ELEMENT, [...new Set(ways.map((cells) => cells.join()))].join(' or '));
}
const view = new DataView(new ArrayBuffer(4));
for (const type of ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32']) {
  console.log(type, huge.map((value) => { view[`set${type}`](0, value); return view[`get${type}`](0); }).join());
}
console.log(huge.map((value) => [value | 0, value >>> 0, ~value, 1 << value, Math.imul(value, 3), Math.clz32(value), String.fromCharCode(value).charCodeAt(0)].join()).join(' '));
const bytes = new Uint8Array(2);
console.log((bytes[0] = 1e30), bytes[0], (bytes['note'] = 1e30), bytes.note, Atomics.store(bytes, 1, 1e30), bytes[1]);
console.log(JSON.stringify([1], null, 1e30).length, JSON.stringify([1], null, Infinity).length, JSON.stringify([1], null, -1e30).length);
try { Uint8Array(1); } catch (error) { console.log(error.message); }
