package document

import (
	"fmt"
	"strings"
	"testing"
)

// Each program is summed up by its language and its words, with where the document has them.
func TestTheScriptsOfAComponent(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.vue", "<template>\n<p/></template>\n<script setup lang=\"ts\">\n  one\n</script>", "ts one@4:3"},
		{"a.vue", "\uFEFF<script>one</script>", "js one@1:10"},
		{"a.vue", "<script>\r\none\r\n</script>\r\n<script setup lang='tsx'>two</script>", "tsx one@2:1 two@4:26"},
		{"a.vue", "<script>one</script><script setup>two</script>", "js one@1:9 two@1:35"},
		{"a.vue", "<script setup>one</script>\n<script>two</script>", "js one@1:15 | js two@2:9"},
		{"a.vue", "<template><template #a></template><textarea /><script>no</script></template>\n<!-- <script>no</script> -->\n<script>one</script>", "js one@3:9"},
		{"a.vue", "<script setup lang=\"ts\" generic=\"T extends A<B>\">\none</script>", "ts one@2:1"},
		{"a.vue", "<script src=\"./a.js\"></script><script lang=\"coffee\">no</script><style>a{}</style>", ""},
		{"a.svelte", "<script module>one</script>\n<script>two</script>", "js one@1:16 two@2:9"},
		{"a.svelte", "<script>one</script>\n<script context=\"module\">two</script>", "js one@1:9 | js two@2:26"},
		{"a.svelte", "<svelte:head><script>no</script></svelte:head>{a < b}<Title>\n<script lang=\"ts\">one", "ts one@2:19"},
	} {
		var summaries []string
		for _, program := range Programs("/"+test.name, "html", test.text) {
			summary, text := string(program.Language), NewText(program.Text)
			for _, word := range strings.Fields(strings.ReplaceAll(program.Text, ";", " ")) {
				position := program.ToDocument(text.Position(strings.Index(program.Text, word)))
				summary += fmt.Sprintf(" %s@%d:%d", word, position.Line, position.Column)
			}
			if !program.Component {
				t.Errorf("%q is no component", test.text)
			}
			summaries = append(summaries, summary)
		}
		if got := strings.Join(summaries, " | "); got != test.want {
			t.Errorf("%q\n got: %s\nwant: %s", test.text, got, test.want)
		}
	}
}
