package browser

import (
	"net/url"
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/document"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// origin is where the page is served from. Its root is the page's folder.
const origin = "http://localhost"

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

func (loop *loop) moduleOf(script *engine.Script) *engine.Module {
	if loop.modules[script.Path] == nil {
		loop.modules[script.Path] = loop.realm.Modules.New(script)
	}
	return loop.modules[script.Path]
}

// fileAt returns the file that a URL names, or nothing if the URL leads to another site.
func (loop *loop) fileAt(reference, referrer string) string {
	address, err := url.Parse(strings.TrimPrefix(strings.TrimSpace(reference), origin))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return ""
	}
	if path.IsAbs(address.Path) {
		referrer = loop.realm.Request.Path
	}
	return path.Join(path.Dir(referrer), address.Path)
}

func (loop *loop) isFile(file string) bool {
	info, err := loop.realm.Loader.Stat(file)
	return err == nil && !info.IsDirectory
}

// findModule also finds what only a bundler or development server would, as browser code expects.
func (loop *loop) findModule(file string) string {
	stem := strings.TrimSuffix(file, ".js")
	for _, candidate := range []string{file, file + ".js", stem + ".ts", stem + ".tsx", file + ".jsx", file + "/index.js", file + "/index.ts"} {
		if loop.isFile(candidate) {
			return candidate
		}
	}
	return ""
}

func (loop *loop) ResolveModule(specifier, importer string) *engine.Module {
	realm := loop.realm
	if names.Node.HasModule(specifier) {
		failure := realm.VM.NewTypeError("Failed to resolve module specifier %q", specifier)
		loop.nodeImports = append(loop.nodeImports, nodeImport{failure, specifier, loop.importSpan(specifier, importer)})
		panic(failure)
	}
	file := loop.fileAt(specifier, importer)
	if file == "" || !strings.HasPrefix(specifier, ".") && !strings.HasPrefix(specifier, "/") {
		loop.stopAt(loop.importSpan(specifier, importer), "importing "+specifier+" is not modelled")
	}
	if file = loop.findModule(file); file == "" {
		loop.stopAt(loop.importSpan(specifier, importer), "an import cannot be followed: "+specifier+" is not in the workspace")
	}
	return loop.loadModule(file)
}

// nodeImport is the error that importing one of Node's modules gave.
type nodeImport struct {
	failure   goja.Value
	specifier string
	span      trace.Span
}

// noteNodeImport checks whether an error that nothing handled is such a one, and gives its place.
func (loop *loop) noteNodeImport(failure goja.Value) trace.Span {
	for _, failed := range loop.nodeImports {
		if failed.failure.SameAs(failure) {
			loop.realm.Record.NoteForeignAPI(failed.specifier, failed.span)
			return failed.span
		}
	}
	return trace.Span{}
}

// importSpan finds where a module names a specifier.
func (loop *loop) importSpan(specifier, importer string) trace.Span {
	text := loop.realm.Sources.Read(importer)
	for _, quote := range []string{"'", `"`} {
		if start := strings.Index(text, quote+specifier+quote); start >= 0 {
			return spanIn(importer, document.NewText(text), start, start+len(specifier)+2)
		}
	}
	return loop.realm.Places.Here()
}

func (loop *loop) stopAt(span trace.Span, message string) {
	loop.realm.Record.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: trace.Verbatim(message), Span: span})
}

func (loop *loop) loadModule(file string) *engine.Module {
	realm := loop.realm
	if module := loop.modules[file]; module != nil {
		return module
	}
	switch path.Ext(file) {
	case ".js", ".mjs", ".jsx", ".ts", ".mts", ".tsx":
		return loop.moduleOf(loop.compileFile(file, engine.ESModule))
	case ".json":
		loop.modules[file] = realm.Modules.NewSynthetic(file, func() goja.Value {
			return realm.Invoke(realm.VM.Get("JSON"), "parse", realm.VM.ToValue(realm.Sources.Read(file)))
		})
	default:
		realm.Record.StopUnmodelled("importing " + path.Base(file))
	}
	return loop.modules[file]
}

// ImportModule goes on in a task: at once for a module that is known, and else when it has been fetched.
func (loop *loop) ImportModule(specifier, importer string, result *engine.Promise) {
	realm := loop.realm
	fetched := &task{job: realm.Jobs.New(trace.Network, "import"), steps: func() {
		loop.runScript(func() *goja.Exception {
			if thrown := realm.Try(func() { loop.finishImport(loop.ResolveModule(specifier, importer), result) }); thrown != nil {
				result.Reject(thrown.Value())
			}
			return nil
		})
	}}
	if loop.modules[loop.fileAt(specifier, importer)] != nil {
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

func (loop *loop) FillImportMeta(meta *goja.Object, file string) {
	_ = meta.Set("url", loop.urlOf(file))
	_ = meta.Set("resolve", loop.realm.StandIns.For("import.meta.resolve", engine.RealFunction))
}

func (loop *loop) urlOf(file string) string {
	relative := strings.TrimPrefix(file, path.Dir(loop.realm.Request.Path)+"/")
	return origin + (&url.URL{Path: path.Join("/", relative)}).EscapedPath()
}
