// models: browser node node10
console.log(typeof a); var a = 1; function a() {} console.log(a);
(function (x) { console.log(typeof x); var x = 2; function x() {} console.log(x); })(1);
function Person() {}
(function () { console.log(Person.name, new Person().inner); return; function Person() { this.inner = true; } })();
