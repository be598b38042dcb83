// models: browser node
// Loops that only add up are skipped, and the total still has the rounding errors of real floats.
function sum(from, to, total) { for (let i = from; i < to; i++) total += i; return total; }
function times(turns, addend, total) { for (let i = 1; i <= turns; i++) { total = total + addend; } return total; }
console.log([sum(0, 1e9, 0), sum(7, 3e8, 12345), sum(0, 1e8, 0), sum(1, 1e6, 2 ** 53 - 1e9), sum(-5, 9, 0), sum(0, 9, 0.5), sum(0, 5, '')].join());
console.log([times(1e8, 3, 1), times(1e7, -2, 5), times(10, 0.1, 0), times(6, 'a', ''), times(9, 2 ** 51 + 1, 0)].join());
let count = 0;
for (var turn = 0; turn < 1e8; turn++) count++;
let doubled = 1;
for (let i = 0; i < 10; i++) doubled += doubled;
let bound = 40;
for (let i = 0; i < bound; i++) bound += -1;
console.log([count, turn, doubled, bound].join());
