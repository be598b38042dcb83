// Package internal tests the rules that hold between its packages.
package internal

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A name in a rule is a folder of the repository with those below it, or the start of an import path.
// One that ends in "." is that folder alone.
type names []string

func (list names) has(name string) bool {
	return slices.ContainsFunc(list, func(listed string) bool {
		return listed == name+"." || listed == name || strings.HasPrefix(name, listed+"/")
	})
}

// printing stands for the part of package message that turns a reason into words. The rest of it
// only puts reasons together.
const printing = "message.Printer"

var (
	testers   = names{"internal/testkit", "tools"}
	simulator = names{"internal/analysis", "internal/sim"}
	hosts     = names{"internal/sim/browser", "internal/sim/node"}
	facts     = names{"internal/compare", "internal/explain", "internal/findings"}
	words     = names{printing, "internal/render", "internal/timeline"}
	edges     = names{"internal/session", "internal/lsp", "internal/check", "internal/lint", "cmd"}
)

// Only some packages may import these. Tests may import anything.
var reserved = []struct {
	rule         string
	imported, to names
}{
	{"only analysis and sim see goja", names{"github.com/dop251/goja"}, simulator},
	{"only the runner runs them", simulator, slices.Concat(simulator, testers, names{"internal/runner"})},
	{"only the session asks a runner, which a command chooses", names{"internal/runner"}, slices.Concat(testers, names{"internal/session", "cmd"})},
	{"only lsp speaks the protocol", names{"github.com/tliron/glsp", "github.com/sourcegraph/jsonrpc2"}, names{"internal/lsp"}},
	{"only a command starts the server", names{"internal/lsp"}, names{"cmd"}},
	{"the session is used from outside", names{"internal/session"}, slices.Concat(edges, testers)},
	{"only tests and tools import testkit", testers, testers},
	{"only message reads the catalogue", names{"github.com/nicksnyder/go-i18n"}, names{"internal/message"}},
	{"only the runner starts a process", names{"os/exec"}, slices.Concat(testers, names{"internal/runner"})},
}

// These packages may not import those.
var forbidden = []struct {
	rule           string
	from, imported names
}{
	{"the engine and the shared APIs know no host", names{"internal/sim/engine", "internal/sim/web"}, hosts},
	{"the engine knows no API", names{"internal/sim/engine"}, names{"internal/sim/web"}},
	{"the browser knows nothing of Node", hosts[:1], hosts[1:]},
	{"Node knows nothing of the browser", hosts[1:], hosts[:1]},
	{"a program does nothing to the world", simulator, names{"os", "net.", "syscall"}},
	{"facts know no words", facts, words},
	{"the simulator lays out no words", simulator, names{"internal/render", "internal/timeline"}},
	{"comparing comes before explaining", names{"internal/compare"}, names{"internal/explain", "internal/findings", "internal/claims"}},
	{"a model is plain data", names{"internal/model"}, names{"internal"}},
}

func TestImportRules(t *testing.T) {
	imports := productImports(t)
	for from, all := range imports {
		for _, imported := range all {
			for _, rule := range reserved {
				if rule.imported.has(imported) && !rule.to.has(from) && !rule.imported.has(from) {
					t.Errorf("%s imports %s, but %s", from, imported, rule.rule)
				}
			}
			for _, rule := range forbidden {
				if rule.from.has(from) && rule.imported.has(imported) {
					t.Errorf("%s imports %s, but %s", from, imported, rule.rule)
				}
			}
			if from == "internal/trace" && (names{"internal"}).has(imported) && imported != "internal/model" {
				t.Errorf("%s imports %s, but a trace is plain data", from, imported)
			}
		}
	}
	// A rule about a package that has moved would hold nothing.
	for _, rule := range forbidden {
		for _, from := range rule.from {
			if _, exists := imports[from]; !exists {
				t.Errorf("there is no package %s, of which a rule says that %s", from, rule.rule)
			}
		}
	}
}

// productImports reads every file but the tests, whatever system it is for.
func productImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	for _, top := range []string{"cmd", "internal", "tools"} {
		err := filepath.WalkDir(filepath.Join("..", top), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			from := path.Dir(strings.TrimPrefix(filepath.ToSlash(name), "../"))
			all := imports[from]
			for _, declared := range file.Imports {
				imported, _ := strconv.Unquote(declared.Path.Value)
				all = append(all, strings.TrimPrefix(imported, "loop-lsp/"))
			}
			for node := range ast.Preorder(file) {
				if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
					if name := types.ExprString(selector); name == printing || name == "message.Plain" {
						all = append(all, printing)
					}
				}
			}
			slices.Sort(all)
			imports[from] = slices.Compact(all)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return imports
}
