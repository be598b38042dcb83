// Package web tests the server, the playground and the web extension in real browsers.
package web

import (
	"flag"
	"os"
	"os/exec"
	"sync"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

// WebAssembly makes all of this slow, so by default a part stands for the whole.
var thorough = flag.Bool("thorough", false, "run every recorded case, wait for the time guard, and take every step in both browsers")

// built is the one build of the playground that all the tests share.
var built struct {
	once   sync.Once
	folder string
	output []byte
	err    error
}

func TestMain(m *testing.M) {
	m.Run()
	if built.folder != "" {
		os.RemoveAll(built.folder)
	}
}

// playground returns the folder of the built playground.
func playground(t *testing.T) string {
	t.Helper()
	realtest.NewDriver(t)
	node := realtest.Node24.Path(t)
	built.once.Do(func() {
		if built.folder, built.err = os.MkdirTemp("", "playground"); built.err == nil {
			built.output, built.err = exec.Command(node, "playground/build.mjs", "--out", built.folder).CombinedOutput()
		}
	})
	if built.err != nil {
		t.Fatalf("%v\n%s", built.err, built.output)
	}
	return built.folder
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
