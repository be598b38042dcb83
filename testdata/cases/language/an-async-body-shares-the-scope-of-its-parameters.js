// models: browser node node10
(async function (name) { var name = name || 'anon'; console.log(name); })('Ada');
(async (name, other) => { var other; console.log(name, other); })('a', 'b');
(async function* (name) { var name; console.log(name); })('g').next();
(async function () { 'use strict'; console.log(typeof this); })();
