// models: node
// With module nodenext the type of the package decides, and with none it is CommonJS.
import { name } from './_name.js';
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log(name);
