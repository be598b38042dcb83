package render_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"loop-lsp/internal/testkit/comparetest"
)

func TestProgramTextStaysTextInAHover(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, text := range []string{
		"[a](http://a.b)", "![a](a.png)", "<img src=a>", "` <img src=a> ``", "www.a.com", "a@b.com", `\n~~~\n` + "```" + `\n<img src=a>\n` + "````", `\x1b[2J\u202e`,
	} {
		for _, source := range []string{
			"console.log(TEXT); console.log(TEXT)", "setTimeout(() => console.log(TEXT)); setImmediate(() => console.log(TEXT))",
			"setTimeout(() => console.log(1)); throw new Error(TEXT)", "require(TEXT); console.log(1)", "addEventListener(TEXT, () => console.log(1))",
		} {
			hover := comparetest.Simulate("a.js", strings.ReplaceAll(source, "TEXT", "'"+text+"'")).Hover("log(", true)
			var page bytes.Buffer
			if err := renderer.Convert([]byte(hover), &page); err != nil {
				t.Fatal(err)
			}
			if hover == "" || strings.Contains(page.String(), "<a ") || strings.Contains(page.String(), "<img") || strings.ContainsAny(hover, "\x1b\u202e") {
				t.Errorf("%s with %s:\n%s", source, text, page.String())
			}
		}
	}
}
