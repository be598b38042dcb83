package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func page(t *testing.T, markup string, files ...string) trace.Result {
	t.Helper()
	return simtest.File(t, model.Browser, simtest.Write(t, append([]string{"index.html", markup}, files...)...))
}

func expectPage(t *testing.T, markup, want string, files ...string) {
	t.Helper()
	if got := simtest.Summary(page(t, markup, files...)); got != want {
		t.Errorf("%s\n got %.500s\nwant %s", markup, got, want)
	}
}

func place(span trace.Span) string {
	return fmt.Sprintf("%d:%d-%d:%d", span.Start.Line, span.Start.Column, span.End.Line, span.End.Column)
}

func TestScriptElements(t *testing.T) {
	expectPage(t, `<p>No script</p>`, "")
	expectPage(t, `<script type="text/template">{{</script><script nomodule>a</script><template><script>b</script></template><!-- <script>c</script> -->`, "")
	expectPage(t, `<SCRIPT TYPE="Text/JavaScript">console.log('</p>')`, "</p>")
	expectPage(t, `<script defer src="a.js?v=1"></script><script src="/lib/b.js"></script><script>console.log(3)</script>`, "2 3 1", "a.js", "console.log(1)", "lib/b.js", "console.log(2)")
	expectPage(t, `<script async src="a.js"></script><script>onload = () => console.log('load')</script>`, "1 load", "a.js", "console.log(1)")
	expectPage(t, `<script src="absent.js" onerror="console.log('error')"></script><script>console.log('on')</script>`, "error on")
	expectPage(t, `<script src="a.js"></script><script>console.log('on')</script>`, "on [threw: SyntaxError: Unexpected \")\" (a.js:1)]", "a.js", ")")
	expectPage(t, `<script>console.log(1)</script><script>)</script>`, `1 [threw: SyntaxError: Unexpected ")"]`)
	expectPage(t, `<p>Only code</p><script>)</script>`, `[syntax-error: Unexpected ")"]`)
	expectPage(t, `<script src="https://example.com/a.js"></script>`, "[unmodelled: the script https://example.com/a.js is not modelled: it is outside the workspace]")
	expectPage(t, `<img src="https://example.com/a.png"><script>onload = () => console.log('load'); setTimeout(() => console.log('timer'), 100)</script>`, "load timer | timer load")
}

func TestLogsAreFoundInThePage(t *testing.T) {
	for markup, want := range map[string]string{
		"<script>console.log(1)</script>":                                      "1:9-1:23",
		"<p>日本語😀</p><script>/*😀*/console.log(1)</script>":                      "1:27-1:41",
		"<p>\r\n</p>\r\n<script>\r\n  console.log(1)\r\n</script>":             "4:3-4:17",
		"\r<script type=module>\rconsole.log(1)</script>":                      "3:1-3:15",
		"<script>0</script><script>console.log(1)</script>":                    "1:27-1:41",
		`<body onload="console.log(1)">`:                                       "1:15-1:29",
		"<body title='onload=a'\r\n ONLOAD = 'let a;\r\n  console.log(1)'>":    "3:3-3:17",
		"<table><script>console.log(1)</script><b onclick=a>moved</b></table>": "1:16-1:30",
	} {
		if logs := page(t, markup).Orders[0].Logs; len(logs) != 1 || place(logs[0].Span) != want {
			t.Errorf("%q: got %+v, want %s", markup, logs, want)
		}
	}
}

func TestTree(t *testing.T) {
	const list = "// loop-lsp: html <ul id=list><li class='a b'>1<li>2</ul>\n"
	expect(t, list+`const items = list.children; list.append(items[0]); log(list.textContent, items.length, items[1].className)`, "21 2 a b")
	expect(t, list+`const all = document.querySelectorAll('li'), live = document.getElementsByTagName('li'); list.firstChild.remove(); log(all.length, live.length)`, "2 1")
	expect(t, list+`list.innerHTML = '<li title="&quot;">a &amp; b<br>'; log(list.outerHTML)`, `<ul id="list"><li title="&quot;">a &amp; b<br></li></ul>`)
	expect(t, list+`list.dataset.sortKey = 1; list.style.fontSize = '2em'; list.classList.toggle('on'); log(list)`, `<ul id="list" data-sort-key="1" style="font-size: 2em;" class="on">`)
	expect(t, list+`list.firstChild.innerHTML = '<input type=checkbox><li>'; list.querySelector('input').click(); log(list.querySelectorAll(':scope > li').length, list.querySelector(':checked'))`, `2 <input type="checkbox">`)
	expect(t, list+`try { list.firstChild.append(list) } catch (error) { log(error.name) }`, "HierarchyRequestError")
	expect(t, list+`log(document.getElementById('absent'), list.expando, list instanceof HTMLUListElement)`, "null undefined true")
}

func TestStandIns(t *testing.T) {
	expect(t, `log(document.getElementById('a') === document.querySelector('#a'), document.querySelector('#b').value === '')`, "true true")
	expect(t, `log(document.querySelector('nav > a.next[rel="x"]').parentNode.outerHTML)`, `<nav><a class="next" rel="x"></a></nav>`)
	expect(t, `document.querySelector('#a').remove(); log(document.querySelector('#a'))`, "null")
	expect(t, `document.createElement('p').id = 'a'; log(document.getElementById('a'))`, "null")
	expect(t, `document.body.append(document.createElement('ul')); log(document.querySelectorAll('li').length)`, "0")
	expect(t, "// loop-lsp: click #save\ndocument.getElementById('save').onclick = say('saved')", "saved")
	if assumptions := script(t, `log(1); document.querySelector('p')`).Orders[0].Assumptions; len(assumptions) != 1 || assumptions[0].FromLog != 1 {
		t.Errorf("a stand-in is assumed as %+v", assumptions)
	}
}

func TestClicks(t *testing.T) {
	const buttons = "/* loop-lsp: html\n<button id=a></button>\n<button id=b></button> */ b.onclick = say('b');\n"
	expect(t, buttons+"a.onclick = () => setTimeout(say('a'), 5000)\n// loop-lsp: click #a\n/* loop-lsp: click body > #b */", "a b")
	expect(t, buttons+"b.disabled = true // loop-lsp: click #b", "")
	expect(t, buttons+"log('// loop-lsp: click #b'); `\n// loop-lsp: click #b`", "// loop-lsp: click #b")
	expect(t, buttons+"const id = setInterval(() => {}, 3000); a.onclick = () => { clearInterval(id); log('stopped') } // loop-lsp: click #a", "stopped")
	expectPage(t, `<p onclick="console.log(id, event.isTrusted)" id=a>a</p><!-- loop-lsp: click p -->`, "a true")
	expectPage(t, `<form><button>a</button></form><!-- loop-lsp: click button -->`, "[unmodelled: the navigation that follows a submitted form is not modelled]")
}

func TestMistypedDirectives(t *testing.T) {
	for source, want := range map[string]string{
		"// loop-lsp: clik #a":                         "2:4-2:21 Unknown directive “clik”",
		"// loop-lsp click #a":                         "2:4-2:21 A directive starts with “loop-lsp:”",
		"// looplsp: click #a":                         "2:4-2:21 A directive starts with “loop-lsp:”",
		"/* loop-lsp: click */":                        "2:4-2:19 The click directive needs a selector",
		"// loop-lsp: click ##":                        "2:4-2:22 “##” is not a valid selector",
		"// loop-lsp: html":                            "2:4-2:18 The html directive needs markup",
		"// loop-lsp: html <p>\n// loop-lsp: click #a": "3:4-3:22 No element matches “#a”",
		"// loop-lsp shows the order":                  "",
		"// see loop-lsp: clik":                        "",
	} {
		got := ""
		for _, problem := range script(t, source).DirectiveProblems {
			got += place(problem.Span) + " " + message.Plain(problem.Reason)
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestIdleListeners(t *testing.T) {
	const markup = "// loop-lsp: html <p id=a></p><p class=b></p><p></p>\n"
	for source, want := range map[string]string{
		`a.addEventListener('click', () => {})`:                        "click #a 3:29-3:37;",
		`document.querySelector('.b').onkeyup = () => {}`:              "keyup .b 3:40-3:48;",
		`document.querySelectorAll('p')[2].onclick = () => {}`:         "click body > p:nth-child(3) 3:45-3:53;",
		`onclick = () => {}; setInterval(() => {}, 1000)`:              "click body 3:11-3:19;",
		`document.onclick = () => {}; a.click()`:                       "",
		`a.onclick = () => {}; a.onclick = null`:                       "",
		`a.addEventListener('custom', () => {}); onmessage = () => {}`: "",
	} {
		got := ""
		for _, listener := range script(t, markup+source).Orders[0].IdleListeners {
			got += fmt.Sprintf("%s %s %s;", listener.Event, listener.Selector, place(listener.Callback))
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}
