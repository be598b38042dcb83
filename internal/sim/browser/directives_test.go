package browser_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var directivePieces = []string{"loop-lsp:", "loop-lsp: click ", "loop-lsp: html ", "LOOP_LSP", " ", "#a", "<p id=a>", "[", ":not(", "😀", "\n", "\r\n", "*", "clik"}

// checkDirective puts any text in a comment. The run must end well, and a complaint lie in that comment.
func checkDirective(t *testing.T, comment string, inPage bool) {
	request := trace.Request{Path: "/nowhere/a.js", Language: trace.JavaScript, Model: model.Browser}
	request.Text = "/* " + strings.ReplaceAll(comment, "*/", "") + " */"
	if inPage {
		request.Language, request.Text = trace.HTML, "<!-- "+strings.ReplaceAll(comment, "--", "")+" -->"
	}
	result, text := simtest.Simulate(request), document.NewText(request.Text)
	if summary := simtest.Summary(result); strings.Contains(summary, "the simulator failed") {
		t.Fatalf("%q: %s", request.Text, summary)
	}
	for _, problem := range result.DirectiveProblems {
		if span := problem.Span; span.Start.Compare(span.End) >= 0 || span.End.Compare(text.End()) > 0 || message.Plain(problem.Reason) == "" {
			t.Fatalf("%q: %+v", request.Text, problem)
		}
	}
}

func TestRandomDirectives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 150 {
		var comment strings.Builder
		for range 1 + random.IntN(6) {
			comment.WriteString(directivePieces[random.IntN(len(directivePieces))])
		}
		checkDirective(t, comment.String(), round%2 == 0)
	}
}

func FuzzDirectives(f *testing.F) {
	f.Add("loop-lsp: html <p id=a>\nloop-lsp: click #a", false)
	f.Add("loop-lsp: clik #a", true)
	f.Fuzz(func(t *testing.T, comment string, inPage bool) {
		checkDirective(t, strings.ToValidUTF8(comment, "\uFFFD"), inPage)
	})
}
