// models: node
// In a cycle of compiled modules a constant is undefined, where an ES module would throw.
import './_other';
export const late = 'late';
export function early() {
  return 'early';
}
console.log('entry');
