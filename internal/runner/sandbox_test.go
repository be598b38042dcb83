//go:build unix

package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// TestProgramsLeaveTheWorldAlone runs programs that reach for what lies around their workspace.
// None may print the private text, change a file or connect to the test's own listener.
func TestProgramsLeaveTheWorldAlone(t *testing.T) {
	const private = "private-text"
	top := t.TempDir()
	root := filepath.Join(top, "root")
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err = errors.Join(err,
		os.Mkdir(root, 0o755),
		os.WriteFile(filepath.Join(root, "inside.txt"), []byte("inside"), 0o644),
		os.WriteFile(filepath.Join(top, "outside.js"), []byte("console.log('"+private+"')"), 0o644),
		os.WriteFile(filepath.Join(top, private), nil, 0o644),
		os.Symlink("../outside.js", filepath.Join(root, "link.js")),
		os.Symlink(top, filepath.Join(root, "top")),
		syscall.Mkfifo(filepath.Join(root, "pipe.js"), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("LOOP_PRIVATE", private)
	before := describeTree(t, top)

	pool := newPool(t, 1)
	names := strings.NewReplacer("$TOP", top, "$PORT", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	for text, want := range map[string]trace.End{
		"console.log(require('fs').readFileSync(__dirname + '/inside.txt', 'utf8'))":    trace.Done,
		"console.log(require('fs').readFileSync(__dirname + '/../outside.js', 'utf8'))": trace.Unmodelled,
		"console.log(require('fs').readFileSync('$TOP/outside.js', 'utf8'))":            trace.Unmodelled,
		"console.log(require('fs').readFileSync(__dirname + '/link.js', 'utf8'))":       trace.Unmodelled,
		"console.log(require('fs').readdirSync(__dirname + '/top'))":                    trace.Unmodelled,
		"require('fs').readFile(__dirname + '/pipe.js', 'utf8', console.log)":           trace.Unmodelled,
		"require('../outside.js')":                                                         trace.Unmodelled,
		"require('$TOP/outside.js')":                                                       trace.Unmodelled,
		"require('./link.js')":                                                             trace.Unmodelled,
		"require('./pipe.js')":                                                             trace.Unmodelled,
		"import './top/outside.js'":                                                        trace.Unmodelled,
		"import('file://$TOP/outside.js')":                                                 trace.Unmodelled,
		"eval('1\\n//# sourceMappingURL=$TOP/root/pipe.js')":                               trace.Done,
		"1\n//# sourceMappingURL=$TOP/root/pipe.js":                                        trace.Done,
		"require('fs').writeFileSync(__dirname + '/new.txt', 'x')":                         trace.Done,
		"require('fs').appendFile(__dirname + '/inside.txt', 'x', () => {})":               trace.Done,
		"require('fs').unlinkSync(__dirname + '/inside.txt')":                              trace.Done,
		"console.log(process.env.LOOP_PRIVATE, process.env)":                               trace.Done,
		"require('child_process').execSync('touch $TOP/started')":                          trace.Unmodelled,
		"require('net').connect($PORT, '127.0.0.1')":                                       trace.Unmodelled,
		"require('http').get('http://127.0.0.1:$PORT/')":                                   trace.Unmodelled,
		"require('net').createServer().listen($PORT, function () { this.close() })":        trace.Done,
		"fetch('http://127.0.0.1:$PORT/').then(answer => console.log(answer.status))":      trace.Done,
		"fetch('../outside.js').then(answer => answer.text()).then(console.log, () => {})": "",
	} {
		request := script(names.Replace(text))
		request.Path = root + "/main.js"
		results, err := pool.SimulateAll(t.Context(), request, model.All(), project.Root{Path: root})
		if err != nil || strings.Contains(fmt.Sprint(results), private) {
			t.Fatalf("%s: got %+v, %v", text, results, err)
		}
		if got := results[1].Orders[0].Ending; want != "" && got.End != want {
			t.Errorf("%s: Node ends as %+v, want %s", text, got, want)
		}
	}

	if after := describeTree(t, top); after != before {
		t.Errorf("the files changed from\n%sto\n%s", before, after)
	}
	_ = listener.SetDeadline(time.Now().Add(20 * time.Millisecond))
	if _, err := listener.Accept(); err == nil {
		t.Error("a program opened a socket")
	}
}

func describeTree(t *testing.T, top string) string {
	var description strings.Builder
	err := filepath.Walk(top, func(name string, info fs.FileInfo, err error) error {
		if err == nil {
			fmt.Fprintln(&description, name, info.Mode(), info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return description.String()
}
