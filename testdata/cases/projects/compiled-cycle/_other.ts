import { early, late } from './compiled-cycle-sees-undefined-and-hoisted-functions';
console.log(early(), String(late));
