package node_test

import (
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
)

func TestWhatAPackageAsksWhileLoading(t *testing.T) {
	const wasm, spawn = "new WebAssembly.Module(new Uint8Array())", "require('child_process').execSync('true')"
	for _, test := range []struct{ library, use, printed, assumed string }{
		{"exports.facts = [process.cwd(), process.argv, require('os').cpus(), require('crypto').randomBytes(4)]", "", "end", ""},
		{"process.argv", "process.argv", "end", "without arguments"},
		{"exports.ask = () => process.cwd()", "library.ask()", "end", "working directory"},
		{"const attempt = () => " + wasm + "; try { attempt() } catch { console.log('without') }", "", "without end", "WebAssembly.Module"},
		{"try { require('./addon.node') } catch { console.log('without') }", "", "without end", "addon.node"},
		{wasm, "", "[unmodelled: WebAssembly.Module is not modelled]", ""},
		{"try { " + spawn + " } finally {}", "", "[unmodelled: child_process.execSync is not modelled]", ""},
		{"exports.run = () => { try { " + spawn + " } catch {} }", "library.run()", "[unmodelled: child_process.execSync is not modelled]", ""},
		{"", "try { " + spawn + " } catch {}", "[unmodelled: child_process.execSync is not modelled]", ""},
		{"try { require('absent') } catch (error) { console.log(error.code) }", "", "MODULE_NOT_FOUND end", ""},
		{"exports.find = () => require('fs').existsSync('/etc/settings')", "console.log(library.find())", "false end", "outside the workspace"},
		{"require('fs').writeFileSync('/etc/settings', '')", "", "[unmodelled: /etc/settings cannot be read", "outside the workspace"},
		{"", "require('fs').existsSync('/etc/settings')", "[unmodelled: /etc/settings cannot be read", ""},
		{"require.extensions['.ts'] = () => {}", "require('./other')", "end", ""},
		{"require.extensions['.js'] = () => {}", "require('./other')", "[unmodelled: loading a file through a patch", ""},
	} {
		source := "const library = require('library');" + test.use + "; console.log('end')"
		result := simtest.File(t, model.Node, simtest.Write(t, "main.js", source, "other.js", "", "node_modules/library/addon.node", "",
			"node_modules/library/index.js", test.library))
		var assumed string
		for _, assumption := range result.Orders[0].Assumptions {
			assumed += message.Plain(assumption.Reason)
		}
		if got := simtest.Summary(result); !strings.HasPrefix(got, test.printed) || !strings.Contains(assumed, test.assumed) || test.assumed == "" && assumed != "" {
			t.Errorf("%s, then %s\n got: %s, assuming %q", test.library, test.use, got, assumed)
		}
	}
}

// Loggers such as pino write so.
func TestAWriteOnThePoolRacesTheConsole(t *testing.T) {
	expect(t, model.Node, "log('a'); fs.write(1, 'pool\\n', () => {}); log('b')", "a b pool | a pool b")
	expect(t, model.Node, "fs.write(1, 'pool\\n', () => log('done')); for (const end = Date.now() + 50; Date.now() < end;); log('late')", "pool late done")
}

func TestFoldersCanBeMadeInTheTemporaryOne(t *testing.T) {
	expect(t, model.Node, "fs.mkdirSync('/tmp/made-here/a/b', { recursive: true }); log(fs.readdirSync('/tmp/made-here/a'))", "b")
}
