package generate

// Concurrent has timers and requests under way at once, whose callbacks often share state or wait
// for each other. Both hosts can run it.
var Concurrent = Grammar{
	"start": {
		"const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)), ask = () => fetch('https://example.com');",
		"let flag = false, count = 0, timer; const seen = [], state = {};",
	},
	"statement": {
		"<log>;",
		"setTimeout(() => { <block> }, <delay>);",
		"setTimeout(() => { <block> }, <delay>);",
		"<promise>.then(() => { <block> });",
		"<promise>.then(() => { <block> });",
		"(async () => { await <promise>; <block> })();",
		"(async () => { const both = [<promise>, <promise>]; await both[0]; <log>; await both[1]; <block> })();",
		"for (const delay of [<delay>, <delay>]) sleep(delay).then(() => { <block> });",
		"{ let beats = 0; const interval = setInterval(() => { <log>; if (++beats === 2) clearInterval(interval); }, <delay>); }",
	},
	"promise": {
		"sleep(20)", "sleep(<delay>)", "sleep(<delay>)", "sleep(<delay>)", "<request>", "Promise.resolve()",
		"Promise.all([<promise>, <promise>])", "sleep(<delay>).then(() => <log>)",
	},
	"request": {"ask()"},
	"block":   {"<log>;", "<log>;", "<log>;", "<log>;", "<log>;", "<log>;", "<log>; <statement>", "<statement> <log>;", "<shared> <log>;", "<shared>"},
	"shared": {
		"count++;", "flag = true;", "flag = false;", "seen.push(count);", "state.ready = {};",
		"if (flag) <log>;", "if (++count === 2) <log>;", "seen.forEach(() => <log>);", "try { state.ready.size; } catch (error) { <log>; }",
		"timer = setTimeout(() => <log>, <delay>);", "clearTimeout(timer);", "sleep(count * 20).then(() => <log>);",
		"Promise.race([<promise>, <promise>]).then(() => <log>);",
	},
	"delay": {"0", "0", "1", "2", "3", "5", "10", "12", "20", "30", "50", "100"},
}

// ConcurrentInNode adds Node's own queues and files. With isLegacy it leaves out fetch.
func ConcurrentInNode(isLegacy bool) Grammar {
	grammar := Concurrent.With(Grammar{
		"statement": {"setImmediate(() => { <block> });", "process.nextTick(() => { <block> });", "require('fs').readFile(__filename, () => { <block> });"},
		"request":   {"new Promise((resolve) => require('fs').stat(__filename, resolve))"},
	})
	if isLegacy {
		grammar["request"] = grammar["request"][1:]
	}
	return grammar
}

// Workers has a few calls of one function that take turns at a queue.
var Workers = Grammar{
	"start": {
		"const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)), jobs = [], seen = []; let count = 0;",
		"async function work(name) { while (jobs.length > 0) { const job = jobs.shift(); await sleep(job); <step> <step> } <step> }",
		"Promise.resolve().then(() => Promise.all([work(0), work(1), <third>])).then(() => <log>);",
	},
	"statement": {"jobs.push(10);", "jobs.push(11);", "jobs.push(12);", "jobs.push(20);"},
	"third":     {"0", "work(2)"},
	"step": {
		"<log>;", "<log>;", "<log>;", "count++;", "seen.push(name);", "if (++count === 3) <log>;", "if (name === 1) <log>;",
		"if (count++ % 2) <log>;", "if (seen.push(name) > 2 && seen.join('').startsWith('10')) <log>;", "await 0;",
	},
}
