package browser

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/modules"
	"loop-lsp/internal/trace"
)

// loaded holds what the page has imported.
type loaded struct {
	*modules.Loader
	importMap importMap
}

func (loop *loop) prepareModules() { loop.modules.Loader = modules.New(loop.realm, nil) }

// runModuleScript evaluates a module's graph, and reports its failure whenever that comes.
func (loop *loop) runModuleScript(module *engine.Module) *goja.Exception {
	realm := loop.realm
	if thrown := realm.Try(func() { module.Link() }); thrown != nil {
		return thrown
	}
	if result := module.Evaluate(); result.IsPending() || result.IsRejected() {
		result.Subscribe(realm.Jobs.New(trace.Microtask, "import"), func(reason goja.Value, isRejected bool) {
			if isRejected {
				loop.ReportError(realm.Throw(reason))
			}
		})
	}
	return nil
}

// locate applies the import map, and turns an address on the page's own site into the path of its file.
func (loop *loop) locate(specifier engine.Specifier) engine.Specifier {
	specifier.Text = loop.mapImport(specifier)
	if text := strings.TrimPrefix(specifier.Text, origin); strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") {
		specifier.Text = path.Dir(loop.realm.Request.Path) + text
	}
	return specifier
}

func (loop *loop) ResolveModule(specifier engine.Specifier) *engine.Module {
	return loop.modules.Import(loop.locate(specifier))
}

// loadModule gives the module of a script element's file.
func (loop *loop) loadModule(file string) *engine.Module {
	return loop.modules.ImportFile(engine.Specifier{Text: file, Importer: loop.realm.Request.Path}, project.Resolution{Path: file})
}

// ImportModule goes on in a task: at once for a module that is known, and else when it has been fetched.
func (loop *loop) ImportModule(specifier engine.Specifier, result *engine.Promise) {
	realm := loop.realm
	fetched := &task{job: realm.Jobs.New(trace.Network, "import"), steps: func() {
		loop.runScript(func() *goja.Exception {
			if thrown := realm.Try(func() { loop.finishImport(loop.ResolveModule(specifier), result) }); thrown != nil {
				result.Reject(thrown.Value())
			}
			return nil
		})
	}}
	query := project.Query{Specifier: loop.locate(specifier).Text, Importer: specifier.Importer, ForBrowser: true}
	if loop.modules.Has(realm.Loader.Project().Resolve(query)) {
		loop.post(fetched)
	} else {
		loop.expect(fetched, realm.Clock.Expect(fileDelay))
	}
}

func (loop *loop) finishImport(module *engine.Module, result *engine.Promise) {
	module.Link()
	module.Evaluate().Subscribe(loop.realm.Jobs.New(trace.Microtask, "import"), func(reason goja.Value, isRejected bool) {
		if isRejected {
			result.Reject(reason)
		} else {
			result.Resolve(module.Namespace())
		}
	})
}

func (loop *loop) FillImportMeta(meta *goja.Object, module *engine.Module) {
	realm := loop.realm
	_ = meta.Set("url", loop.urlOf(module.Path)+module.Suffix)
	realm.Method(meta, "resolve", func(call goja.FunctionCall) goja.Value {
		text := loop.mapImport(engine.Specifier{Text: call.Argument(0).String(), Importer: module.Path})
		address, isAddress := addressOf(text, loop.urlOf(module.Path))
		if !isAddress {
			panic(realm.NewError("TypeError", "Failed to resolve module specifier %s", text))
		}
		return realm.VM.ToValue(address)
	})
	loop.modules.AddEnvironment(meta, module.Path)
}
