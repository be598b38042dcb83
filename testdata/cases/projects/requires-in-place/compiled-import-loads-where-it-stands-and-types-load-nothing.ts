// models: node
// tsc turns an import into a require at its own line, and drops one that brings only types.
console.log('before', typeof __dirname);
import { count, add } from './_counter';
import { Shape } from './_shapes/index.js';
import * as all from './_all';
const shape: Shape = { sides: 3 };
add(shape.sides);
console.log('count', count, all.count, Object.keys(all).sort().join());
