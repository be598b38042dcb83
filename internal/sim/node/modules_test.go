package node_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

const prelude = "const fs = require('fs'), crypto = require('crypto'), log = (...values) => console.log(values.join());\n"

func expect(t *testing.T, model trace.Model, source, want string) {
	t.Helper()
	result := simtest.File(t, model, simtest.Write(t, "main.js", prelude+source, "a.txt", "alpha"))
	if got := simtest.Summary(result); got != want {
		t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
	}
}

// The counts were taken from the real runtimes, with each turn made longer than any system call.
func TestTurnsOfFileOperations(t *testing.T) {
	for _, test := range []struct {
		call         string
		node, node10 int
	}{
		{"fs.stat('a.txt', done)", 1, 1},
		{"fs.readFile('a.txt', done)", 4, 4},
		{"fs.readFile('missing', done)", 1, 1},
		{"fs.writeFileSync('big', Buffer.alloc(1200000)); fs.readFile('big', done)", 6, 150},
		{"fs.writeFile('b', 'x', done)", 3, 3},
		{"fs.appendFile('b', 'x', done)", 3, 3},
		{"fs.mkdir('x/y/z', { recursive: true }, done)", 5, 5},
		{"fs.promises.readFile('a.txt').then(done)", 4, 5},
		{"fs.promises.writeFile('b', '').then(done)", 2, 2},
	} {
		source := prelude + `let turns = 0, isDone = false; const done = () => { isDone = true };` + test.call + `
			;(function turn() {
				for (const end = Date.now() + 30; Date.now() < end;);
				setImmediate(() => { turns++; isDone ? log(turns) : turn() });
			})()`
		for model, want := range map[trace.Model]int{model.Node: test.node, model.Node10: test.node10} {
			result := simtest.File(t, model, simtest.Write(t, "main.js", source, "a.txt", "alpha"))
			if got := simtest.Summary(result); got != fmt.Sprint(want) {
				t.Errorf("%s in %s takes %s turns, want %d", test.call, model, got, want)
			}
		}
	}
}

func TestCompletionRaces(t *testing.T) {
	const hash = "const hash = (name, rounds) => crypto.pbkdf2('a', 'b', rounds, 64, 'sha512', () => log(name));"
	for _, test := range [][2]string{
		{"fs.stat('a.txt', () => log('stat')); setImmediate(() => log('immediate'))", "immediate stat | stat immediate"},
		{"fs.readFile('a.txt', () => log('read')); setImmediate(() => log('immediate'))", "immediate read"},
		{"fs.readFile('a.txt', () => log('read')); fs.stat('a.txt', () => log('stat'))", "stat read ? read stat"},
		{"fs.readFile('a.txt', () => log('read')); setTimeout(() => log('timer'), 100)", "read timer"},
		{hash + "hash('slow', 1e6); hash('quick', 1e3)", "quick slow"},
		{hash + "hash('hash', 1e5); setTimeout(() => log('timer'), 100)", "hash timer | timer hash"},
		{hash + "process.env.UV_THREADPOOL_SIZE = 1; hash('slow', 1e6); hash('quick', 1)", "slow quick"},
	} {
		expect(t, model.Node, test[0], test[1])
	}
}

func TestFileWaitsForAThreadOfAFullPool(t *testing.T) {
	result := simtest.Source(t, model.Node, prelude+`
		fs.readFile(__filename, () => console.log('file'));
		for (let count = 0; count < 4; count++) crypto.pbkdf2('a', 'b', 1e5, 512, 'sha512', () => console.log('hash'));`)
	for _, order := range result.Orders {
		if printed := simtest.Printed(order); len(printed) != 5 || printed[0] != "hash" {
			t.Errorf("the file is read before a thread is free: %v", printed)
		}
	}
}

func TestModules(t *testing.T) {
	const serve = "const server = require('http').createServer((request, response) => response.end(request.url)).listen(0, async () => {"
	for _, test := range [][2]string{
		{serve + "log(await (await fetch(`http://localhost:${server.address().port}/own`)).text()); server.close() })", "/own"},
		{serve + "log('listening') })", "listening [unmodelled: server.listen keeps Node waiting for the outside world, which is not modelled]"},
		{"const store = new (require('async_hooks').AsyncLocalStorage)(); store.run(1, async () => { await 0; setImmediate(() => log(store.getStore())) }); log('outside', store.getStore())", "outside, 1"},
		{"require('readline').createInterface({ input: fs.createReadStream('a.txt') }).on('line', log).on('close', () => log('close'))", "alpha close"},
		{"log(crypto.pbkdf2Sync('a', 'b', 1e9, 8, 'sha512').length)", "8"},
		{"log(crypto.pbkdf2Sync('a', 'b', 1e9, 8, 'sha512')[0])", "[unmodelled: the value of so costly a crypto.pbkdf2 key is not modelled]"},
		{"log(typeof fs.watch); fs.watch('.')", "function [unmodelled: fs.watch is not modelled]"},
		{"log(typeof process.stdout.setNoDelay); process.stdout.unref()", "function [unmodelled: process.stdout.unref is not modelled]"},
		{"process.stdout.write = () => {}; log('hidden')", ""},
	} {
		expect(t, model.Node, test[0], test[1])
	}
}

func TestNode10ReadsTheClockWithoutAReceiver(t *testing.T) {
	expect(t, model.Node10, "const { now } = require('perf_hooks').performance; log(now() >= 0)", "true")
}

func TestNode10DropsOut(t *testing.T) {
	expect(t, model.Node10, "fs.rmSync('a.txt')", "[unmodelled: Node 10 has no fs.rmSync]")
	expect(t, model.Node10, "fs.createReadStream('a.txt')", "[unmodelled: Node 10's stream module is not modelled]")
}

func TestInventedValuesAreAssumptions(t *testing.T) {
	for source, want := range map[string]bool{
		"process.env.HOME":                                       true,
		"process.env.OWN = 1; process.env.OWN":                   false,
		"process.stdout.bytesWritten":                            true,
		"process.stdout.columns":                                 true,
		"process.stdin.isTTY":                                    true,
		"require('stream').pipeline(['a'], process.stdout, log)": false,
		"process.argv":                                           true,
		"require('os').cpus()":                                   true,
		"fs.statSync(__filename).mtime":                          true,
		"fs.statSync(__filename).size":                           false,
		"crypto.randomBytes(4)":                                  true,
		"crypto.randomBytes(4, () => {})":                        false,
		"fs.writeFile('b', 'x', () => {}); fs.existsSync('b')":   true,
		"fs.writeFile('b', 'x', () => { fs.existsSync('b') }) ":  false,
	} {
		if assumptions := simtest.Source(t, model.Node, prelude+source).Orders[0].Assumptions; (len(assumptions) > 0) != want {
			t.Errorf("%s assumes %v", source, assumptions)
		}
	}
}

func TestWritesStayInMemory(t *testing.T) {
	file := simtest.Write(t, "main.js", prelude+`
		fs.appendFileSync('a.txt', '!');
		fs.mkdirSync('folder');
		fs.renameSync('a.txt', 'folder/b.txt');
		fs.unlinkSync(__filename);
		fs.createWriteStream('c.txt').end('c', () => log(fs.readdirSync('.'), fs.readFileSync('folder/b.txt')));`, "a.txt", "alpha")
	if got := simtest.Summary(simtest.File(t, model.Node, file)); got != "c.txt,folder,alpha!" {
		t.Errorf("the program saw %s", got)
	}
	entries, _ := os.ReadDir(filepath.Dir(file))
	content, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "a.txt"))
	if len(entries) != 2 || entries[1].Name() != "main.js" || string(content) != "alpha" {
		t.Errorf("the folder now holds %v, and a.txt %q", entries, content)
	}
}

func TestEnvironmentIsHidden(t *testing.T) {
	t.Setenv("LOOP_TEST_VALUE", "visible")
	expect(t, model.Node, "log(typeof process.env.LOOP_TEST_VALUE, Object.keys(process.env).length)", "undefined,0")
}

func TestNoProcessStarts(t *testing.T) {
	expect(t, model.Node, "require('child_process').execSync('echo hello')", "[unmodelled: child_process.execSync is not modelled]")
	expect(t, model.Node, "require('cluster').fork()", "[unmodelled: cluster.fork is not modelled]")
}

func TestNoSocketOpens(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	const refusal = "[unmodelled: a connection to port PORT, on which the program does not listen, is not modelled]"
	for _, test := range [][2]string{
		{"require('net').connect(PORT, '127.0.0.1')", refusal},
		{"require('http').get('http://127.0.0.1:PORT/')", refusal},
		{"require('http'); fetch('http://127.0.0.1:PORT/')", refusal},
		// A real listen would fail, since the test has the port.
		{"const server = require('net').createServer().listen(PORT, '127.0.0.1', () => { log('listening'); server.close() })", "listening"},
	} {
		expect(t, model.Node, strings.ReplaceAll(test[0], "PORT", port), strings.ReplaceAll(test[1], "PORT", port))
	}
	// Connections are accepted in order, so the first must be this one.
	own, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = own.Close() }()
	first, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = first.Close() }()
	if first.RemoteAddr().String() != own.LocalAddr().String() {
		t.Errorf("a program connected from %s", first.RemoteAddr())
	}
}

func TestFileErrorsWithoutFramesPrintInBrackets(t *testing.T) {
	const show = "const show = (error) => log(require('util').inspect(error).split(':')[0]);"
	expect(t, model.Node, show+"fs.readFile('missing', show)", "[Error")
	expect(t, model.Node, show+"fs.createReadStream('missing').on('error', show)", "[Error")
	expect(t, model.Node, show+"fs.promises.rm('missing').catch(show)", "[Error")
	expect(t, model.Node, show+"fs.promises.readFile('missing').catch(show)", "Error")
	expect(t, model.Node, show+"try { fs.readFileSync('missing') } catch (error) { show(error) }", "Error")
}
