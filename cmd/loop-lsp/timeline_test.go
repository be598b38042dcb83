package main

import (
	"os"
	"strings"
	"testing"
)

func TestTimelineCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"a.js":      "\uFEFFconsole.log('one')\r\n",
		"bad.js":    "\nconsole.log(;",
		"huge.js":   "console.log('kept'); 'x'.repeat(2 ** 28).split('')",
		"page.html": "<script>console.log('one')</script>",
		"post.md":   "```js\nconsole.log('one')\n```\n\n```js\nconsole.log('two')\n```\n",
		"prose.md":  "No code.",
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		arguments string
		code      int
		// want is in the file, or in what the command prints if no file is named.
		file, want string
	}{
		{"a.js", exitSuccess, "a.timeline.html", `"text":"one"`},
		{"a.js", exitSuccess, "", "a.timeline.html\nThe page holds the source of a.js.\n"},
		{"a.js -o out.html", exitSuccess, "out.html", "<!doctype html>"},
		{"page.html", exitSuccess, "page.timeline.html", `"text":"one"`},
		{"-o - -", exitSuccess, "", `"text":"piped"`},
		{"-o - --model node10 a.js", exitSuccess, "", `"runs":[{"model":"node10"`},
		{"-o - --module-kind module a.js", exitSuccess, "", "as an ES module"},
		{"-o - --model node huge.js", exitSuccess, "", `"text":"kept"`},
		{"-o - post.md", exitSuccess, "", `"text":"one"`},
		{"-o - --line 5 post.md", exitSuccess, "", `"text":"two"`},
		{"--line 99 post.md", exitFailure, "", "no code at or after line 99"},
		{"prose.md", exitFailure, "", "no js, ts or html block"},
		{"bad.js", exitFailure, "", "bad.js: syntax error on line 2"},
		{"absent.js", exitFailure, "", "absent.js: "},
		{"-o absent/out.html a.js", exitFailure, "", "out.html"},
		{"-o ./page.html page.html", exitUsage, "page.html", files["page.html"]},
		{"--model node page.html", exitUsage, "", "only the browser"},
		{"", exitUsage, "", "takes one file"},
	} {
		var printed strings.Builder
		code := dispatch(strings.Fields("timeline "+test.arguments), strings.NewReader("console.log('piped')"), &printed, &printed)
		got := printed.String()
		if test.file != "" {
			content, _ := os.ReadFile(test.file)
			got = string(content)
		}
		if code != test.code || !strings.Contains(got, test.want) {
			t.Errorf("timeline %s: exit %d and %.200q, want exit %d and %q", test.arguments, code, got, test.code, test.want)
		}
	}
}
