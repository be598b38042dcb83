package generate

// Streams makes programs that use web streams beside a chain of microtasks, which shows how many each
// step takes. They never wait for a task, and each makes one use of a stream.
var Streams = Grammar{
	"start": {
		`const say = (log) => (value) => { log(); console.log(value instanceof Error ? value.name : String(JSON.stringify(value, ['done', 'value']))) };`,
		`let clock = Promise.resolve(); for (let tick = 0; tick < 50; tick++) clock = clock.then(() => console.log('tick', tick));`,
		`const counter = (limit, end) => (controller) => { if (limit-- > 0) controller.enqueue(limit); else end(controller) };`,
		`<use>`,
	},
	"statement": {``},
	"use": {
		`{ const reader = <readable>.getReader(); <reading> <reading> <reading> reader.closed<watch>; }`,
		`{ const writer = <writable>.getWriter(); <writing> <writing> <writing> writer.closed<watch>; }`,
		`{ const pair = <transform>, reader = pair.readable.getReader(), writer = pair.writable.getWriter(); <writing> <reading> <writing> <reading> }`,
		`<readable>.pipeTo(<writable><options>)<watch>;`,
		`(async () => { for await (const chunk of <readable>) { <log>; <leave> } <log> })()<watch>;`,
		`for (const branch of <readable>.tee()) { const reader = branch.getReader(); reader.read()<watch>; <reading> }`,
	},
	"watch":   {`.then(say(() => <log>), say(() => <log>))`},
	"leave":   {``, ``, `break;`, `await null;`},
	"options": {``, ``, ``, `, { preventClose: true }`, `, { signal: AbortSignal.abort() }`},
	"reading": {`reader.read()<watch>;`, `reader.read()<watch>;`, `reader.read().then(() => reader.read())<watch>;`, `reader.cancel(1)<watch>;`},
	"writing": {`writer.write(1)<watch>;`, `writer.write(2)<watch>;`, `writer.ready<watch>;`, `writer.close()<watch>;`, `writer.abort(1)<watch>;`},
	"readable": {
		`new ReadableStream({ start(controller) { controller.enqueue(1); controller.enqueue(2); controller.close() } })`,
		`((next) => new ReadableStream({ <async>start() { <log> }, <async>pull(controller) { <log>; next(controller) }, <async>cancel() { <log> } }<limit>))(counter(2, <end>))`,
		`((next) => new ReadableStream({ <async>pull(controller) { <log>; next(controller) } }<limit>))(counter(1, <end>))`,
		`new ReadableStream({ start(controller) { controller.enqueue(1); controller.close() } }).pipeThrough(<transform>)`,
	},
	"writable": {
		`new WritableStream()`,
		`new WritableStream({ <async>write() { <log>; <fail> }, <async>close() { <log> }, <async>abort() { <log> } }<limit>)`,
		`new WritableStream({ <async>start() { <log> }, <async>write() { <log> } }<limit>)`,
	},
	"transform": {
		`new TransformStream()`,
		`new TransformStream({ <async>transform(chunk, controller) { <log>; controller.enqueue(chunk); <fail> }, <async>flush() { <log> } })`,
		`new TransformStream({ <async>start() { <log> }, cancel() { <log> } }, {}<limit>)`,
	},
	"async": {``, `async `},
	"limit": {``, ``, `, { highWaterMark: 2 }`},
	"fail":  {``, ``, ``, `throw new RangeError()`},
	"end":   {`(controller) => controller.close()`, `(controller) => controller.close()`, `(controller) => controller.error(new RangeError())`},
}
