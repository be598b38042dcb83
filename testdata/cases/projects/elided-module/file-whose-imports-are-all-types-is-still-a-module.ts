// models: node
// tsc leaves `export {}` in place of the last import, so Node runs a module.
import { Name } from './_name';
const name: Name = 'body';
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log(name);
