// Package names knows which globals, modules and members each real runtime has, so that a missing
// model is never taken for a user's typo. `go run ./tools/names` regenerates its data.
//
// Each line of the data is a scope and its names, as in "fs access:f constants:o". The scopes are
// globalThis, worker (a worker's globals), modules, each Node module, its classes ("net.Socket"), and the global classes
// ("Element" for the prototype, "Element.constructor" for the static members).
package names

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"loop-lsp/internal/sim/engine"
)

var (
	//go:embed browser.txt
	browser string
	//go:embed node.txt
	node string
	//go:embed node10.txt
	node10 string
)

// The runtimes.
var (
	Browser = newRuntime(browser)
	Node    = newRuntime(node)
	Node10  = newRuntime(node10)
)

// Listed returns the runtime whose list a descriptor names.
func Listed(list string) Runtime { return lists[list] }

var lists = map[string]Runtime{"browser": Browser, "node": Node, "node10": Node10}

// Runtime holds the names of one real runtime.
type Runtime struct{ scopes func() map[string]string }

func newRuntime(data string) Runtime {
	return Runtime{sync.OnceValue(func() map[string]string {
		scopes := map[string]string{}
		for line := range strings.Lines(data) {
			scope, _, _ := strings.Cut(line, " ")
			scopes[scope] = line[len(scope):]
		}
		return scopes
	})}
}

// Member says what the runtime has under a name in a scope.
func (runtime Runtime) Member(scope, name string) engine.RealType {
	_, rest, found := strings.Cut(runtime.scopes()[scope], " "+name+":")
	if !found || strings.Contains(name, " ") {
		return engine.Absent
	}
	return engine.RealType(rest[0])
}

// Global says what the runtime has under a global name.
func (runtime Runtime) Global(name string) engine.RealType { return runtime.Member("globalThis", name) }

// Functions lists the members of a scope that are functions.
func (runtime Runtime) Functions(scope string) (functions []string) {
	for member := range strings.FieldsSeq(runtime.scopes()[scope]) {
		if name, isFunction := strings.CutSuffix(member, ":f"); isFunction {
			functions = append(functions, name)
		}
	}
	return functions
}

// Events lists, in order, each event that some class or global has an on… property for.
func (runtime Runtime) Events() []string {
	var events []string
	for _, members := range runtime.scopes() {
		for member := range strings.FieldsSeq(members) {
			name, _, _ := strings.Cut(member, ":")
			if event, isHandler := strings.CutPrefix(name, "on"); isHandler && event == strings.ToLower(event) && !strings.HasSuffix(member, ":f") {
				events = append(events, event)
			}
		}
	}
	slices.Sort(events)
	return slices.Compact(events)
}

// Modules lists Node's built-in modules.
func (runtime Runtime) Modules() (modules []string) {
	for member := range strings.FieldsSeq(runtime.scopes()["modules"]) {
		modules = append(modules, member[:strings.LastIndex(member, ":")])
	}
	return modules
}

// HasModule reports whether Node has a built-in module. A few exist only with the node: prefix.
func (runtime Runtime) HasModule(specifier string) bool {
	return runtime.Member("modules", specifier) != engine.Absent ||
		runtime.Member("modules", strings.TrimPrefix(specifier, "node:")) != engine.Absent
}
