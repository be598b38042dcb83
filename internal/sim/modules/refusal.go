package modules

import (
	"net/url"
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// refusal is an error that the loader has thrown, with what to tell the user if nothing handles it.
type refusal struct {
	thrown    goja.Value
	specifier engine.Specifier
	span      trace.Span
	// reason is zero for one of Node's modules in a page.
	reason trace.Reason
}

func (loader *Loader) spanOf(specifier engine.Specifier) trace.Span {
	if specifier.Span != nil {
		return specifier.Span()
	}
	return loader.realm.Places.Here()
}

func (loader *Loader) stop(specifier engine.Specifier, reason trace.Reason) {
	loader.realm.Record.StopAt(loader.spanOf(specifier), reason)
}

func (loader *Loader) throw(specifier engine.Specifier, thrown goja.Value, reason trace.Reason) {
	loader.refusals = append(loader.refusals, refusal{thrown, specifier, loader.spanOf(specifier), reason})
	panic(thrown)
}

// NewError makes one of Node's errors, which carry a code.
func (loader *Loader) NewError(class, code, format string, arguments ...any) *goja.Object {
	failure := loader.realm.NewError(class, format, arguments...)
	_ = failure.Set("code", code)
	return failure
}

// refuse throws what the runtime would, where that is known. The user's own file may well be right and
// only lack an install or a build, so there it ends the run without blame.
func (loader *Loader) refuse(specifier engine.Specifier, found project.Resolution, isRequire bool) {
	realm, request := loader.realm, &loader.realm.Request
	if names.Node.HasModule(specifier.Text) {
		loader.throw(specifier, realm.NewError("TypeError", "Failed to resolve module specifier %q", specifier.Text), trace.Reason{})
	}
	isWrittenRequire := isRequire && specifier.Span == nil
	isForNode := !loader.isPage() && found.Outcome != project.NotInstalled && !request.Excerpt &&
		(isWrittenRequire || !realm.Sources.IsBuilt(specifier.Importer))
	reason := loader.reasonFor(specifier, found)
	if found.Outcome == project.Unavailable || !isForNode && !project.IsInstalled(specifier.Importer) {
		loader.stop(specifier, reason)
	}
	loader.throw(specifier, loader.nodeError(specifier, found, isRequire), reason)
}

func (loader *Loader) reasonFor(specifier engine.Specifier, found project.Resolution) trace.Reason {
	text := trace.Code(specifier.Text)
	address, err := url.Parse(specifier.Text)
	switch {
	case found.Outcome == project.Unavailable:
		return trace.Because("modules.outside", trace.With{"specifier": text})
	case found.Outcome == project.NotExported && !strings.HasPrefix(specifier.Text, "#"):
		return trace.Because("modules.not-exported", trace.With{"specifier": text})
	case err == nil && (address.Host != "" || address.Scheme == "data" || address.Scheme == "blob"):
		return trace.Because("modules.address", trace.With{"specifier": trace.Output(specifier.Text)})
	case found.Outcome == project.NotInstalled && project.IsPackageName(found.Path):
		return trace.Because("modules.not-installed", trace.With{"name": trace.Code(found.Path)})
	case found.Outcome == project.NotInstalled || found.Outcome == project.NotExported:
		return trace.Because("modules.needs-build", trace.With{"specifier": text})
	}
	query := project.Query{Specifier: specifier.Text, Importer: specifier.Importer, IsLenient: true}
	if built := loader.project().Resolve(query); !loader.isPage() && (built.Outcome == project.Found || built.Outcome == project.Asset) {
		return trace.Because("modules.needs-bundler", trace.With{"specifier": text})
	}
	return trace.Because("modules.no-file", trace.With{"specifier": text})
}

func (loader *Loader) nodeError(specifier engine.Specifier, found project.Resolution, isRequire bool) *goja.Object {
	importer, importedFrom := specifier.Importer, " imported from "+specifier.Importer
	switch {
	case found.Outcome == project.NotExported && strings.HasPrefix(found.Subpath, "#"):
		return loader.NewError("TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED", `Package import specifier "%s" is not defined in package %s%s`, found.Subpath, found.Path, importedFrom)
	case found.Outcome == project.NotExported:
		if isRequire {
			importedFrom = ""
		}
		if found.Subpath == "." {
			return loader.NewError("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", `No "exports" main defined in %s%s`, found.Path, importedFrom)
		}
		return loader.NewError("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", `Package subpath '%s' is not defined by "exports" in %s%s`, found.Subpath, found.Path, importedFrom)
	case isRequire:
		stack := loader.requireStack(importer)
		failure := loader.NewError("Error", "MODULE_NOT_FOUND", "Cannot find module '%s'\nRequire stack:\n- %s", specifier.Text, strings.Join(stack, "\n- "))
		_ = failure.Set("requireStack", loader.newList(stack))
		return failure
	case found.Outcome == project.IsFolder:
		return loader.NewError("Error", "ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '%s' is not supported resolving ES modules%s", found.Path, importedFrom)
	case found.Outcome == project.NotInstalled:
		return loader.NewError("Error", "ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", found.Path, importedFrom)
	}
	return loader.NewError("Error", "ERR_MODULE_NOT_FOUND", "Cannot find module '%s'%s", found.Path, importedFrom)
}

// refuseJSON is Node's answer to an import of JSON with no attribute.
func (loader *Loader) refuseJSON(specifier engine.Specifier, file string) {
	thrown := loader.NewError("TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, URLOf(file))
	loader.throw(specifier, thrown, trace.Because("modules.json-attribute", trace.With{"file": trace.Text(path.Base(file))}))
}

func (loader *Loader) refusalOf(thrown goja.Value) (refusal, bool) {
	for _, known := range loader.refusals {
		if known.thrown.SameAs(thrown) {
			return known, true
		}
	}
	return refusal{}, false
}

// StopUnlinked ends a run whose first module could not be joined to its imports. Most likely the file
// is meant for a tool that finds more than the runtime does.
func (loader *Loader) StopUnlinked(thrown goja.Value) {
	if known, ok := loader.refusalOf(thrown); ok {
		loader.realm.Record.StopAt(known.span, known.reason)
	}
	loader.realm.Record.StopBecause(trace.Because("modules.unlinked", trace.With{"error": trace.Text(loader.realm.Describe(thrown))}))
}

// NoteNodeImport checks whether an error that nothing handled came from importing one of Node's
// modules into a page, and gives its place.
func (loader *Loader) NoteNodeImport(thrown goja.Value) trace.Span {
	known, ok := loader.refusalOf(thrown)
	if !ok || !known.reason.IsZero() {
		return trace.Span{}
	}
	loader.realm.Record.NoteForeignAPI(known.specifier.Text, known.span)
	return known.span
}

// URLOf gives the file: URL of a path.
func URLOf(file string) string { return (&url.URL{Scheme: "file", Path: file}).String() }
