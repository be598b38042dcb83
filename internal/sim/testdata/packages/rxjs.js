const { of, from, asapScheduler, asyncScheduler, queueScheduler, observeOn, mergeMap } = require('rxjs');

of('async').pipe(observeOn(asyncScheduler)).subscribe((value) => console.log(value));
of('asap').pipe(observeOn(asapScheduler)).subscribe((value) => console.log(value));
of('queue').pipe(observeOn(queueScheduler)).subscribe((value) => console.log(value));
from([1, 2]).pipe(mergeMap(async (value) => value * 10)).subscribe({ next: console.log, complete: () => console.log('complete') });
process.nextTick(() => console.log('tick'));
