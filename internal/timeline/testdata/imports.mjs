import { later } from './later.mjs';

await later('imported');
console.log('done');
