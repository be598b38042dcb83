// models: node
// With module nodenext in a package of modules, promise jobs run before ticks.
import { name } from './_name.js';
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log(name);
