// models: node
// Without esModuleInterop a namespace import is what require gives, and it has no default.
import * as greet from './_greet.js';
import missing from './_greet.js';
console.log(greet(), String(missing));
