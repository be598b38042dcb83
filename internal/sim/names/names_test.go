package names_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"loop-lsp/internal/model"
	"loop-lsp/internal/sim/web"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var hosts = map[string]trace.Model{"browser": model.Browser, "node": model.Node}

// scopesOf reads a host's list: the names in each scope.
func scopesOf(t *testing.T, host string) map[string][]string {
	t.Helper()
	list, err := os.ReadFile(host + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string][]string{}
	for line := range strings.Lines(regexp.MustCompile(`:\w `).ReplaceAllString(string(list), " ")) {
		fields := strings.Fields(line)
		scopes[fields[0]] = fields[1:]
	}
	return scopes
}

// printed runs a program, which must reach its end.
func printed(t *testing.T, host, source string) []string {
	t.Helper()
	result := simtest.Source(t, hosts[host], source)
	if result.SyntaxError != nil || result.Orders[0].End != trace.Done {
		t.Fatalf("%s: %s", host, simtest.Summary(result))
	}
	return simtest.Printed(result.Orders[0])
}

// withSpy is a library's files, and testdata/spy.js as one more.
type withSpy struct{ library, spy fs.FS }

func (files withSpy) Open(name string) (fs.File, error) {
	if name == "js/spy.js" {
		return files.spy.Open(name)
	}
	return files.library.Open(name)
}

func installSpy(t *testing.T) {
	t.Helper()
	spy, err := os.ReadFile("testdata/spy.js")
	if err != nil {
		t.Fatal(err)
	}
	original := *web.Library
	t.Cleanup(func() { *web.Library = original })
	web.Library.Files = withSpy{original.Files, fstest.MapFS{"js/spy.js": {Data: spy}}}
	web.Library.Globals = maps.Clone(original.Globals)
	web.Library.Globals["spyOnGuards"] = "spy"
}

// modulesOf lists the JavaScript that a host's main thread can load.
func modulesOf(t *testing.T, host string) (modules []string) {
	t.Helper()
	for _, library := range []string{host, "web", "engine"} {
		err := fs.WalkDir(os.DirFS("../"+library+"/js"), ".", func(name string, _ fs.DirEntry, err error) error {
			if module, isScript := strings.CutSuffix(name, ".js"); isScript && module != "worker-scope" && module != "worker/inside" {
				modules = append(modules, module)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return modules
}

// A guard whose scope is mistyped, or is not among those that tools/names lists, guards nothing.
func TestEveryGuardHasARealScope(t *testing.T) {
	installSpy(t)
	// These guards are set when they are first needed, and not when their module loads.
	later := map[string]string{"browser": `document.implementation; document.querySelector('#stand-in');
		for (const kind of load('native/tree').elementKinds) load('dom/html-elements').classOf(kind);`}
	for host := range hosts {
		source := fmt.Sprintf("const load = spyOnGuards(); %q.split(' ').forEach(load); %s", strings.Join(modulesOf(t, host), " "), later[host])
		scopes, guarded := scopesOf(t, host), printed(t, host, source)
		if !slices.Contains(guarded, "URL") {
			t.Errorf("%s: the spy saw only %q", host, guarded)
		}
		for _, scope := range guarded {
			if _, isListed := scopes[scope]; !isListed {
				t.Errorf("%s.txt has no scope %q", host, scope)
			}
		}
	}
}

// notCompared matches the scopes that are no object of the program's, and the classes of which no program can get an instance.
var notCompared = regexp.MustCompile(`^(globalThis|worker|modules|WebAssembly|webkit.*|node:sqlite\..*|dns/promises\.Resolver)$`)

// onInstances are members that the model puts on each instance.
var onInstances = []string{"http.ClientRequest path", "module.Module parent"}

// expressionOf gives the code that reaches a scope.
func expressionOf(scope string) string {
	owner, member, hasMember := strings.Cut(scope, ".")
	isClass := func(name string) bool { return name[0] >= 'A' && name[0] <= 'Z' }
	switch {
	case scope == "console" || scope == "performance" || member == "constructor":
		return owner
	case isClass(owner):
		return owner + ".prototype"
	case !hasMember:
		return fmt.Sprintf("require(%q)", owner)
	case isClass(member):
		return fmt.Sprintf("require(%q).%s.prototype", owner, member)
	}
	return fmt.Sprintf("require(%q).%s", owner, member)
}

// A member that is simply missing reads as undefined, and the run goes on to a wrong answer.
func TestEveryRealMemberHasAModelOrAStandIn(t *testing.T) {
	for host := range hosts {
		var source strings.Builder
		scopes := scopesOf(t, host)
		for _, scope := range slices.Sorted(maps.Keys(scopes)) {
			// Package browser tests the on… properties with their events.
			members := slices.DeleteFunc(scopes[scope], regexp.MustCompile(`^on[a-z]{3,}$`).MatchString)
			if len(members) > 0 && !notCompared.MatchString(scope) {
				fmt.Fprintf(&source, "for (const name of %q.split(' ')) if (!(name in %s)) console.log(%q, name);\n", strings.Join(members, " "), expressionOf(scope), scope)
			}
		}
		for _, missing := range printed(t, host, source.String()) {
			if !slices.Contains(onInstances, missing) {
				t.Errorf("%s: %s is undefined", host, missing)
			}
		}
	}
}
