package browser_test

import "testing"

func expectAssumption(t *testing.T, markup, source string, want bool) {
	t.Helper()
	if got := page(t, markup+"<script>"+source+"</script>").Orders[0].Assumptions; (len(got) > 0) != want {
		t.Errorf("%s with %s assumes %v", markup, source, got)
	}
}

func TestClickThatCouldLandOnAChild(t *testing.T) {
	const click = "<!-- loop-lsp: click #outer -->"
	const nested = click + "<div id=outer><p id=inner>a</p></div>"
	expectAssumption(t, nested, "outer.onclick = (event) => console.log(event.currentTarget, event)", false)
	expectAssumption(t, nested, "inner.onkeyup = () => {}", false)
	expectAssumption(t, nested, "inner.onmousedown = () => {}", true)
	expectAssumption(t, nested, "onclick = (event) => event.target", true)
	expectAssumption(t, click+"<div id=outer><input type=checkbox></div>", "", true)
	expectAssumption(t, click+"<body id=outer>a", "onclick = (event) => event.target", false)
}

func TestFocus(t *testing.T) {
	const field = "// loop-lsp: html <div id=box><input id=field></div>\nconst input = field; input.onblur = () => log('blur', input.isConnected);"
	for _, removal := range []string{"input.remove()", "box.remove()", "box.innerHTML = ''", "document.body.append(input)"} {
		expect(t, field+"input.focus();"+removal+"; log(document.activeElement.tagName)", "blur true BODY")
	}
	for _, hiding := range []string{"input.hidden = true", "box.style.display = 'none'", "box.style.visibility = 'hidden'", "box.setAttribute('inert', '')"} {
		expect(t, field+hiding+"; input.focus(); log(document.activeElement.tagName)", "BODY")
	}
	expect(t, field+"input.focus(); input.onblur = () => input.remove(); input.remove()", "[unmodelled: moving an element from the blur listener of its own removal is not modelled]")
	expectAssumption(t, "<style>.off { display: none }</style><input id=field>", "field.focus()", true)
	expectAssumption(t, "<input id=field autofocus>", "field.onfocus = () => {}", true)
	expectAssumption(t, "<input id=field autofocus>", "document.activeElement", true)
	expectAssumption(t, "<input id=field autofocus>", "field.value", false)
}

func TestInputValues(t *testing.T) {
	for attributes, want := range map[string]string{
		"type=text":                       ",abc,0.25,200",
		"type=number":                     ",,0.25,200",
		"type=range":                      "50,50,0,100",
		"type=range min=0 max=1 step=0.1": "0.5,0.5,0.3,1",
		"type=range min=0 max=10 step=3":  "6,6,0,9",
	} {
		expect(t, "// loop-lsp: html <input id=field "+attributes+">\nlog([field.value, ...['abc', 0.25, 200].map((text) => (field.value = text, field.value))].join())", want)
	}
	expect(t, "// loop-lsp: html <input id=field type=color>\nlog(field.value); field.value = '#AABBCC'; log(field.value); field.value = 'red'",
		"#000000 #aabbcc [unmodelled: a colour that is not written as #rrggbb is not modelled]")
}
