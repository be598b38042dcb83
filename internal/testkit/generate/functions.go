package generate

// Functions is the body of an async function that uses two helpers: `ask()` gives a promise, and
// `read(callback)` calls back. Each callback, and what follows each await, starts with a log on the
// same line, and a line has no other log.
var Functions = Grammar{
	"statement": {
		"<log>;",
		"<log>;",
		"await ask(); <log>;",
		"await null; <log>;",
		"ask().then(() => { <body> });",
		"ask().then(() => { <body> })\n.then(() => { <body> });",
		"read((error) => { if (error) return; <body> });",
		"(async () => { await ask(); <body> })();",
		"await Promise.all([\nask().then(() => { <body> }),\nask().then(() => { <body> }),\n]); <log>;",
		"await Promise.race([\nask().then(() => { <body> }),\nask(),\n]); <log>;",
		"{ const started = ask();\n<plain>\nawait started; <log>; }",
		"<plain>",
	},
	"body": {"<log>;", "<log>;", "<log>;", "<log>;\n<plain>\n"},
	"plain": {
		"<log>;",
		"Promise.resolve().then(() => { <log>; });",
		"process.nextTick(() => { <log>; });",
		"setImmediate(() => { <log>; });",
		"ask().finally(() => { <log>; });",
	},
}
