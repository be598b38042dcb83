package render_test

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
)

func TestTheLabelsOfALineShortenTogether(t *testing.T) {
	for _, test := range []struct {
		source, want string
		isOld        bool
	}{
		{"<a>; <b>; <c>\n<d>", "both #1 sync|both #2 sync|both #3 sync|both #4 sync", false},
		{"<a>; <b>; <c>; <d>\n<e>", "both #1|both #2|both #3|both #4|both #5 sync", false},
		{"<a>; <b>; <c>; <d>; <e>; <f>; <g>", "#1|#2|#3|#4|#5|#6|#7", false},
		{"setTimeout(() => <a>); setImmediate(() => <b>); setTimeout(() => <c>, 99)", "node #1 or #2|node #1 or #2|node #3", false},
		{"setTimeout(() => <a>, 1); setTimeout(() => <b>, 0); <c>", "#3 · #2|#2 · #3|#1", false},
		{"<a>", "both #1 sync (old)", true},
		{"<a>; <b>; <c>; <d>", "#1 (old)|#2 (old)|#3 (old)|#4 (old)", true},
	} {
		hints := render.Hints(comparetest.Simulate("a.js", test.source).Comparison, english, render.HintOptions{})
		for index := range hints {
			hints[index].IsOld = test.isOld
		}
		var labels []string
		for _, hint := range render.Fitted(hints, english) {
			labels = append(labels, hint.Label)
		}
		if got := strings.Join(labels, "|"); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestAHoverWrapsALongText(t *testing.T) {
	for _, text := range []string{"https://example.com/" + strings.Repeat("path/", 25) + "end", strings.Repeat("宽", 80) + "end", strings.Repeat(`a\x1b `, 20) + "end"} {
		_, block, _ := strings.Cut(comparetest.Simulate("a.js", "console.log('"+text+"')").Hover("log", true), "```text\n")
		block, _, _ = strings.Cut(block, "\n```")
		for line := range strings.SplitSeq(block, "\n") {
			if uniseg.StringWidth(line) > 66 {
				t.Errorf("the line %q is too long", line)
			}
		}
		if strings.Join(strings.Fields(block), "") != strings.Join(strings.Fields(text), "") {
			t.Errorf("%s is shown as\n%s", text, block)
		}
	}
}
