package generate

// Promises is promises, await and async generators, in syntax that Node 10 has. A ruler of plain
// promise jobs runs beside the rest, so that a lost tick shows.
var Promises = Grammar{
	"start": {
		"for (let tick = 1, ruler = Promise.resolve(); tick <= 24; tick++) ruler = ruler.then(() => console.log('t' + tick));",
	},
	"statement": {
		"<log>;",
		"<promise>.then(() => <log>, () => <log>);",
		"<promise>.then(() => { <block> }, () => { <block> });",
		"(async () => { <steps> })().then(() => <log>, () => <log>);",
		"{ const source = <generator>; <request> <request> <request> }",
	},
	"block": {"<log>;", "<log>; <statement>", "<statement> <log>;", "<statement> <statement>"},
	"value": {"1", "undefined", "<promise>", "<promise>", "({ then(resolve) { <log>; resolve(<value>); } })", "({ then(resolve, reject) { reject(2); } })"},
	"promise": {
		"Promise.resolve()",
		"Promise.reject(3)",
		"Promise.resolve(<value>)",
		"new Promise((resolve) => { <log>; resolve(<value>); })",
		"<promise>.then(() => { <log>; return <value>; })",
		"<promise>.then(() => { <log>; throw 4; })",
		"<promise>.catch(() => { <log>; return <value>; })",
		"<promise>.finally(() => { <log>; return <value>; })",
		"Promise.all([<value>, <value>])",
		"Promise.race([<value>, <value>])",
		"(async () => <value>)()",
		"(async function () { <steps> return <value>; })()",
		"(class extends Promise {}).resolve(<value>)",
	},
	"steps": {"<log>;", "<step> <log>;", "<step> <step> <log>;"},
	"step": {
		"await 0;",
		"await <value>;",
		"<statement>",
		"try { await <value>; <log>; } catch (error) { <log>; }",
		"try { <step> } finally { await <value>; <log>; }",
		"for await (const item of <iterable>) { <steps> }",
		"for await (const item of <iterable>) { <log>; break; }",
	},
	"iterable":  {"[1]", "[<value>, <value>]", "<generator>", "<generator>", "(function* () { try { yield <value>; yield 5; } finally { <log>; } })()"},
	"generator": {"(async function* () {})()", "(async function* () { <yields> })()", "(async function* () { <log>; <yields> <yields> <ending> })()"},
	"yields": {
		"yield 6;",
		"yield <value>; <log>;",
		"yield* <iterable>; <log>;",
		"<step>",
		"try { <yields> } finally { <log>; }",
		"try { <yields> } catch (error) { <log>; <yields> }",
	},
	"ending": {"", "return;", "return <value>;", "throw 7;"},
	"request": {
		"source.next().then(() => <log>, () => <log>);",
		"source.next().then(() => <log>, () => <log>);",
		"source.return(<value>).then(() => <log>, () => <log>);",
		"source.throw(8).then(() => <log>, () => <log>);",
	},
}

// ModernPromises is what came after Node 10.
var ModernPromises = Grammar{
	"statement": {"queueMicrotask(() => { <block> });"},
	"promise":   {"Promise.allSettled([<value>, <value>])", "Promise.any([<value>, <value>])", "Array.fromAsync(<iterable>)"},
	"step":      {"{ await using resource = { async [Symbol.asyncDispose]() { <steps> } }; <log>; }"},
}

// Ticks adds Node's two queues whose order is fixed.
var Ticks = Grammar{
	"start":     {"process.on('unhandledRejection', () => {});"},
	"statement": {"process.nextTick(() => { <block> });", "setImmediate(() => { <block> });"},
	"value":     {"new Promise((resolve) => process.nextTick(resolve))", "new Promise((resolve) => setImmediate(resolve))"},
}

// Timers mixes timers, immediates, ticks and promises, so most of its programs have a race.
var Timers = Grammar{
	"statement": {
		"<log>;",
		"setTimeout(() => { <block> }, <delay>);",
		"setTimeout(() => { <block> }, <delay>);",
		"setImmediate(() => { <block> });",
		"process.nextTick(() => { <block> });",
		"Promise.resolve().then(() => { <block> });",
		"(async () => { await new Promise((resolve) => setTimeout(resolve, <delay>)); <block> })();",
		"{ let beats = 0; const interval = setInterval(() => { <log>; if (++beats === 2) clearInterval(interval); }, <delay>); }",
	},
	"block": {"<log>;", "<log>;", "<log>; <statement>", "<statement> <log>;"},
	"delay": {"0", "0", "0", "1", "2", "5", "10", "20", "50"},
}

// ForNode returns the grammar of programs with one order that Node 24, or else Node 10, can run.
func ForNode(isLegacy bool) Grammar {
	if isLegacy {
		return Promises.With(Ticks)
	}
	return Promises.With(ModernPromises).With(Ticks)
}
