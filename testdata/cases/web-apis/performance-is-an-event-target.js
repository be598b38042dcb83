// models: browser node
// performance is an EventTarget, and now() needs it as its receiver.
console.log(performance instanceof EventTarget, `${performance}`, `${performance.mark(1)}`, performance.getEntriesByName(1).length);
performance.addEventListener('own', (event) => console.log(event.type));
performance.dispatchEvent(new Event('own'));
const { now } = performance;
try { now(); } catch (error) { console.log(error.message); }
