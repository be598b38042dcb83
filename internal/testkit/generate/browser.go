package generate

// Page is the browser's task sources whose order is fixed, mutation observers, and events that the
// program dispatches. Each listener and observer runs once, so that every program ends.
var Page = Grammar{
	"start": {
		"const outer = document.body.appendChild(document.createElement('div'));",
		"const inner = outer.appendChild(document.createElement('button'));",
		"const letters = [];",
		"const open = ({ data }) => letters[data]();",
		"const letter = (action) => letters.push(action) - 1;",
		"const channels = [new MessageChannel(), new MessageChannel()];",
		"for (const { port1, port2 } of channels) port1.onmessage = port2.onmessage = open;",
		"addEventListener('message', open);",
	},
	"statement": {
		"<log>;",
		"setTimeout(() => { <block> });",
		"postMessage(letter(() => { <block> }), '*');",
		"<port>.postMessage(letter(() => { <block> }));",
		"Promise.resolve().then(() => { <block> });",
		"queueMicrotask(() => { <block> });",
		"(async () => { <log>; await <wait>; <block> })();",
		"new MutationObserver((records, observer) => { observer.disconnect(); <block> }).observe(<element>, { attributes: true, childList: true, subtree: true }); <mutation>",
		"<mutation>",
		"<target>.addEventListener('click', (event) => { <block> <stop> }, { once: true, capture: <flag> }); <dispatch>",
		"<target>.addEventListener('message', () => { <block> }, { once: true, capture: <flag> });",
		"<dispatch>",
	},
	"block":    {"<log>;", "<log>; <statement>", "<statement> <log>;", "<log>; <statement> <statement>"},
	"wait":     {"0", "Promise.resolve().then(() => <log>)", "new Promise((resolve) => setTimeout(resolve))", "new Promise((resolve) => <port>.postMessage(letter(resolve)))"},
	"port":     {"channels[0].port1", "channels[0].port2", "channels[1].port1"},
	"element":  {"outer", "inner"},
	"target":   {"window", "document", "outer", "inner", "channels[0].port2"},
	"mutation": {"inner.setAttribute('title', 'a');", "outer.classList.toggle('b');", "inner.append('c');"},
	"dispatch": {"inner.click();", "<target>.dispatchEvent(new Event('click', { bubbles: <flag> }));", ""},
	"stop":     {"", "", "event.stopPropagation();", "event.stopImmediatePropagation();"},
	"flag":     {"false", "true"},
}
