// models: browser node
const show = (f) => { try { f(); } catch (error) { console.log(error.name + ': ' + error.message); } };
const res = 1, early = 2;
show(function () { const res = {}; res.send(); });
show(function () { const res = 3; new res(); });
show(() => { console.log(early); let early = 1; });
show(() => { late = 1; let late; });
show(() => { late + 1; const late = 1; });
show(() => { typeof late; const late = 1; });
show(() => { late.x; const late = 1; });
show(() => { late(); const late = () => {}; });
show(() => { new Late(); class Late {} });
show(() => { const x = x + 1; });
show(() => { late++; let late; });
show(() => { const node = null; node.innerHTML = 'x'; });
show(() => { const find = () => null; find().innerHTML = 'x'; });
show(() => { const user = {}; user.address.city = 'x'; });
show(() => { 'use strict'; let u; u.city = 1; });
show(() => { Object.keys(null); });
