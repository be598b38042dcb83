package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"loop-lsp/internal/trace"
)

func describePrograms(markdown string) string {
	var descriptions []string
	for _, program := range MarkdownPrograms("/a.md", markdown) {
		start := program.ToDocument(trace.Position{Line: 1, Column: 1})
		descriptions = append(descriptions, fmt.Sprintf("%s%s %d:%d %q", program.Language, program.ModuleKind, start.Line, start.Column, program.Text))
	}
	return strings.Join(descriptions, "; ")
}

func TestMarkdownPrograms(t *testing.T) {
	for _, test := range []struct{ markdown, want string }{
		{"```js\na\n```", `js 2:1 "a\n"`},
		{"~~~JavaScript\na\n~~~\n", `js 2:1 "a\n"`},
		{"```TS title=\"a.ts\"\na\n```", `ts 2:1 "a\n"`},
		{"``` js{1,3}\na\n```", `js 2:1 "a\n"`},
		{"```{.js}\na\n```", `js 2:1 "a\n"`},
		{"```mjs\na\n```\n```cjs\nb\n```", `jsmodule 2:1 "a\n"; jscommonjs 5:1 "b\n"`},
		{"```jsx\na\n```\n```tsx\nb\n```\n```html\nc\n```", `js 2:1 "a\n"; tsx 5:1 "b\n"; html 8:1 "c\n"`},
		{"```json\na\n```\n```\nb\n```\n```java\nc\n```\n\n    d\n", ``},
		{"```js\n```", ``},
		{"1. 例子\n\n   ```js\n   a\n\n     b\n   ```", `js 4:4 "a\n\n  b\n"`},
		{"> - ```js\n>   a\n>   ```", `js 2:5 "a\n"`},
		{"\uFEFF```js\r\na\r\nb\r\n```\r\n", `js 2:1 "a\nb\n"`},
		{"text\r\r```js\ra\r```", `js 4:1 "a\n"`},
		{"```js\nnever closed", `js 2:1 "never closed\n"`},
		{"````md\n```js\na\n```\n````", ``},
		{"<!--\n```js\na\n```\n-->", ``},
		{strings.Repeat("- ", 10) + "```js\n" + strings.Repeat("  ", 10) + "a", `js 2:21 "a\n"`},
		{strings.Repeat("- ", 50_000) + "a" + strings.Repeat("\n", 5000) + "```js\na", `js 5002:1 "a\n"`},
		{"<details>\n<summary>Code</summary>\n```js\na\n```\n</details>", `js 4:1 "a\n"`},
		{"<pre>\n```js\na\n```\n</pre>", ``},
		{"Write this:\n\n    ```js\n    a\n    ```", ``},
		{"<Tabs>\n  <Tab title=\"a\">\n    ```js\n    a\n\n      b\n    ```\n  </Tab>\n</Tabs>", `js 4:5 "a\n\n  b\n"`},
		{"=== \"A\"\n\n    Text.\n\n    ```js\n    a\n    ```\n\n=== \"B\"\n\t```js\n\tb\n\t```", `js 6:5 "a\n"; js 11:2 "b\n"`},
		{"!!! note \"注意\"\n\n    ???+ tip\n\n        ```js\n        a\n        ```", `js 6:9 "a\n"`},
		{"```js title=\"app.mjs\"\na\n```\n```ts [app.cts] {1}\nb\n```\n```js:a.MJS\nc\n```", `jsmodule 2:1 "a\n"; tscommonjs 5:1 "b\n"; jsmodule 8:1 "c\n"`},
		{"```cjs title=a.mjs\na\n```\n```js a.cjs or a.mjs\nb\n```", `jscommonjs 2:1 "a\n"; js 5:1 "b\n"`},
		{"```js\na // [!code --]\nb // [!code ++]\n```", `js 2:1 "\nb // [!code ++]\n"`},
		{"```js\na /* old [!code --:2] */\nb\nc\n```", `js 2:1 "\n\nc\n"`},
		{"```js\n  // [!code --:2]\na\nb\nc\n// [!code --]\nd\ne('[!code --]')\n```", `js 2:1 "\n\n\nc\n\n\ne('[!code --]')\n"`},
		{"<details>\n\n```js\na\n```\n\n</details>", `js 4:1 "a\n"`},
	} {
		if got := describePrograms(test.markdown); got != test.want {
			t.Errorf("%.200q\n got %s\nwant %s", test.markdown, got, test.want)
		}
	}
}

func TestMDXHasNoIndentedCode(t *testing.T) {
	programs := MarkdownPrograms("/a.mdx", "<Step\n  title=\"a\"\n>\n  Text.\n\n      ```js\n      a\n      ```\n</Step>")
	if len(programs) != 1 || programs[0].Text != "a\n" || programs[0].ColumnOffsets[0] != 6 {
		t.Errorf("got %+v", programs)
	}
}

// checkPositions fails unless each line of each fence is where its program says that it is.
func checkPositions(t *testing.T, markdown string) {
	t.Helper()
	text := NewText(markdown)
	for _, fence := range MarkdownFences("/a.md", markdown) {
		for index, line := range strings.Split(strings.TrimSuffix(fence.Text, "\n"), "\n") {
			code := strings.TrimLeft(line, " ")
			if code == "" {
				continue
			}
			inProgram := trace.Position{Line: index + 1, Column: len(line) - len(code) + 1}
			position := fence.ToDocument(inProgram)
			if rest := markdown[text.Offset(position):]; !strings.HasPrefix(rest, code) {
				t.Fatalf("%q: %q is placed at %v, where the text is %q", markdown, code, position, rest)
			}
			if back, inside := fence.FromDocument(position); !inside || back != inProgram {
				t.Fatalf("%q: %v comes back as %v", markdown, inProgram, back)
			}
		}
	}
}

func TestMarkdownPositionsInRandomContainers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for range 2000 {
		opening, continuation := "", ""
		for range random.IntN(4) {
			container := pick("> ", "- ", "10. ", "*   ")
			opening += container
			if container != "> " {
				container = strings.Repeat(" ", len(container))
			}
			continuation += container
		}
		lineBreak, fence := pick("\n", "\r\n", "\r"), pick("```", "~~~~")
		markdown, want := pick("", "\uFEFF")+"# 标题 😀"+lineBreak+lineBreak+opening+fence+"js"+lineBreak, ""
		for range 1 + random.IntN(4) {
			code := pick("", "  ") + pick("log('你好😀')", "> a", "- b", "x\ty")
			markdown, want = markdown+continuation+code+lineBreak, want+code+"\n"
		}
		markdown += continuation + fence + pick("", lineBreak)
		if fences := MarkdownFences("/a.md", markdown); len(fences) != 1 || fences[0].Text != want || !fences[0].Closed {
			t.Fatalf("%q gives %+v", markdown, fences)
		}
		checkPositions(t, markdown)
	}
}

func FuzzMarkdownPositions(f *testing.F) {
	for _, seed := range []string{"```js\na\n```", "- a\n\n\t```js\n\tb\n\t```", ">\t```js\r\n>\t\t你好\r\n", " ~~~ts\n\ta\n ~~~"} {
		f.Add(seed)
	}
	f.Fuzz(checkPositions)
}
