// models: browser node
// The hosts' EventTargets differ on capture, on listeners added during a dispatch, and on cleared handlers.
const log = (...words) => console.log(words.join(' '));
const fresh = (...listeners) => { const target = new EventTarget(); for (const each of listeners) target.addEventListener('x', ...[each].flat()); return target; };
fresh(() => log('plain'), [() => log('capture'), true], { handleEvent: (event) => log('object', event.eventPhase, event.isTrusted) }).dispatchEvent(new Event('x'));
fresh(function () { this.addEventListener('x', () => log('added by the first')); }, () => log('second')).dispatchEvent(new Event('x'));
fresh(function () { this.addEventListener('x', () => log('added by the last')); }).dispatchEvent(new Event('x'));
const removed = () => log('removed');
fresh(function () { this.removeEventListener('x', removed); }, removed).dispatchEvent(new Event('x'));
fresh([(event) => { log('stops'); event.stopPropagation(); }, true], () => log('after the stop')).dispatchEvent(new Event('x'));
log(fresh((event) => event.preventDefault()).dispatchEvent(new Event('x', { cancelable: true })));
log(fresh([(event) => event.preventDefault(), { passive: true }]).dispatchEvent(new Event('x', { cancelable: true })));
fresh(function (event) { try { this.dispatchEvent(event); } catch (error) { log(error.name, error.message); } }).dispatchEvent(new CustomEvent('x'));

const controller = new AbortController();
const { signal } = controller;
signal.onabort = () => log('replaced');
signal.addEventListener('abort', (event) => { log('listener', event.isTrusted, either.aborted); bound.dispatchEvent(new Event('x')); });
signal.onabort = null;
signal.onabort = () => log('handler');
const bound = fresh([() => log('not yet removed'), { signal }]);
const either = AbortSignal.any([signal, new AbortController().signal]);
either.onabort = () => log('any', either.reason.name, either.reason.code, either.reason.message, either.reason instanceof Error);
controller.abort();
const timeout = AbortSignal.timeout(1);
timeout.onabort = () => { log(timeout.reason); queueMicrotask(() => log('microtask')); };
timeout.addEventListener('abort', () => log('second listener'));
setTimeout(() => log('end'), 100);
