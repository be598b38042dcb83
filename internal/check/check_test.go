package check

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/walk"
)

func TestMain(m *testing.M) {
	runner.ServeIfAsked()
	os.Exit(m.Run())
}

const block = "## Example\n\n```js\n" + `console.log('start %[1]d');
setTimeout(() => console.log('timer'), 10);
(async () => {
  await null;
  console.log('resumed');
})();
Promise.resolve().then(() => console.log('then'));
console.log('end');
// start %[1]d, %[2]s, timer
` + "```\n\n"

// writePosts fills a folder with posts of ten distinct blocks, the last of which has a wrong claim.
func writePosts(t testing.TB, count int) string {
	t.Helper()
	folder := t.TempDir()
	for post := range count {
		var text strings.Builder
		for index := range 9 {
			fmt.Fprintf(&text, block, post*10+index, "end, resumed, then")
		}
		fmt.Fprintf(&text, block, post*10+9, "resumed, end, then")
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.md", post)), []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func checkPosts(t testing.TB, folder string, count int) {
	t.Helper()
	checker := Checker{Session: session.New(runner.NewPool(runtime.GOMAXPROCS(0))), Settings: settings.Default()}
	defer checker.Session.Close()
	summary := NewSummary()
	for file := range checker.Check(t.Context(), walk.Targets([]string{folder}, nil)) {
		summary.Add(file)
	}
	if summary.Files != count || summary.Verdicts[claims.Right] != 9*count || summary.Failures != count {
		t.Error(summary)
	}
}

func TestEveryBlockOfEveryPostIsJudged(t *testing.T) { checkPosts(t, writePosts(t, 8), 8) }

func BenchmarkCheck1000Posts(b *testing.B) {
	folder := writePosts(b, 1000)
	for b.Loop() {
		checkPosts(b, folder, 1000)
	}
}
