// models: browser node
// A clone reads getters depth first, and each host refuses objects and transfers in its own words.
const show = (compute) => { try { console.log(JSON.stringify(compute())); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
const [buffer, detached] = [new ArrayBuffer(1), new ArrayBuffer(1)];
detached.transfer();
for (const transfer of [[new Uint8Array(1)], [{}], [buffer, buffer], [detached]]) show(() => structuredClone(1, { transfer }));
show(() => new MessageChannel().port1.postMessage(1, [new Uint8Array(1)]));
for (const value of [detached, new URL('a:b'), new Event('a'), new AbortController(), new EventTarget(), [].values(), (function* () {})()]) show(() => structuredClone(value));
show(() => structuredClone({ [Symbol.toStringTag]: 'OwnEvent', kept: 1 }));
show(() => Object.hasOwn(structuredClone(new Error()), 'message'));
show(() => structuredClone({ outer: { get first() { return console.log('first'); } }, get second() { return delete this.third, console.log('second'); }, third: 3 }));
show(() => new URL('blob:https://example.test/id').origin);
