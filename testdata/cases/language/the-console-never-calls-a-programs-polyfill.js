// models: node
const show = (f) => { try { f(); } catch (error) { console.log(error.name + ': ' + error.message); } };
Array.prototype.map = function (f) { console.log('mine'); const r = []; for (const x of this) r.push(f(x)); return r; };
Array.prototype.myMap = function () { return 'my'; };
console.log([1, 2].map((x) => [x * 2]), [].myMap());
show(() => [1].map(() => { throw new Error('inner'); }));
