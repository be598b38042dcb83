package sim_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// tokens finds what must be left alone (comments, templates, patterns, other strings), a string that
// is a call's first argument, and a member after a dot.
var tokens = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|` + "`(?:[^`\\\\]|\\\\.)*`" + `|(?:[(,=:!&|?\[]|=>) ?/(?:[^/*\\\n]|\\.)(?:[^/\\\n]|\\.)*/|` +
	`\('([a-z]+)'|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\.\.\.|\bimport\.meta|\bnew\.target|(\??\.)([A-Za-z_$][\w$]*)`)

var inlineScript = regexp.MustCompile(`(?s)(<script(?: type="module")?>)(.*?)(</script>)`)

// distraction names what a search of the text once looked for.
const distraction = "\n// onload onmessage 'load' DOMContentLoaded readyState Map Set .flat() .fromAsync .constructor .toLocaleString\n"

// disguise hides every member's name from a reader of the text. With buildsKeys, it is computed.
func disguise(source string, buildsKeys bool) string {
	return tokens.ReplaceAllStringFunc(source, func(token string) string {
		parts := tokens.FindStringSubmatch(token)
		word, dot, member := parts[1], parts[2], parts[3]
		switch {
		case word != "":
			return "('" + strings.ToUpper(word) + "'.toLowerCase()"
		case member == "":
			return token
		case dot == ".":
			dot = ""
		}
		if buildsKeys {
			return dot + "['" + member[:1] + "'.concat('" + member[1:] + "')]"
		}
		return dot + "['" + member + "']"
	}) + distraction
}

func TestCommentsAndComputedNamesChangeNothing(t *testing.T) {
	eachRecord(t, func(t *testing.T, file string, model trace.Model, real record) {
		request, err := simtest.Request(file, model)
		if err != nil {
			t.Fatal(err)
		}
		// V8 quotes a callee in its messages, and would quote a computed one otherwise.
		buildsKeys := !slices.ContainsFunc(real.Orders[0].Lines, func(line string) bool { return strings.Contains(line, " is not ") || strings.Contains(line, "Cannot ") })
		switch request.Language {
		case trace.HTML:
			request.Text = inlineScript.ReplaceAllStringFunc(request.Text, func(script string) string {
				parts := inlineScript.FindStringSubmatch(script)
				return parts[1] + disguise(parts[2], buildsKeys) + parts[3]
			})
		case trace.JavaScript:
			request.Text = disguise(request.Text, buildsKeys)
		default:
			// A dot may be part of a type.
			request.Text += distraction
		}
		result := simtest.Simulate(request)
		if fault := real.Fault(result); fault != "" {
			t.Errorf("%.300s\nsimulated: %.1000s", fault, simtest.Summary(result))
		}
	})
}

func TestDisguise(t *testing.T) {
	const source = `a.b?.c('load', ...d, 1.5, "e.f", /g.h/) // i.j`
	const want = `a['b'.concat('')]?.['c'.concat('')]('LOAD'.toLowerCase(), ...d, 1.5, "e.f", /g.h/) // i.j`
	if got := disguise(source, true); got != want+distraction {
		t.Errorf("got %s", got)
	}
}
