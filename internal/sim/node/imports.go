package node

import (
	"fmt"
	"path"
	"regexp"

	"loop-lsp/internal/trace"
)

// Node refuses some imports that a bundler takes. These checks read the text of the files, and
// assume where it leaves a doubt.

// checkJSONAttribute throws if an import of JSON lacks `with { type: 'json' }`.
func (loop *loop) checkJSONAttribute(specifier, importer, file string) {
	literal := `\b(?:from|import)[\s(]*['"]` + regexp.QuoteMeta(specifier) + `['"]\s*`
	text := loop.realm.Sources.Read(importer)
	count := func(rest string) int { return len(regexp.MustCompile(literal+rest).FindAllStringIndex(text, -1)) }
	switch all := count(""); {
	case all > 0 && count(`(?:,\s*\{\s*with\s*:|with)\s*\{\s*type\s*:\s*['"]json['"]`) == all:
	case all > 0 && count(`(?:,|with\b|/)`) == 0:
		panic(loop.newError("TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, urlOfPath(file)))
	default:
		loop.realm.Record.Assume(trace.Verbatim(fmt.Sprintf("The import of %s has the attribute type: 'json', which Node requires.", path.Base(file))))
	}
}

// checkImportedNames looks at what a module imports by name from a JSON or CommonJS file.
func (loop *loop) checkImportedNames(specifier, importer, file string) {
	realm, shape := loop.realm, loop.modules.shapes[importer]
	if shape == nil {
		return
	}
	for _, binding := range shape.Imports {
		switch name := binding.Name; {
		case shape.Specifiers[binding.Specifier] != specifier || name == "default":
		case name == "*":
			realm.Record.Assume(trace.Verbatim(fmt.Sprintf("Each property of %s is a named export, though Node may give only the default.", path.Base(file))))
		case path.Ext(file) == ".json":
			panic(realm.NewError("SyntaxError", "The requested module '%s' does not provide an export named '%s'", specifier, name))
		case !plainlyExports(realm.Sources.Read(file), name):
			realm.Record.Assume(trace.Verbatim(fmt.Sprintf("Node finds the export %s in the text of %s. If it does not, the import is a SyntaxError.", name, path.Base(file))))
		}
	}
}

// plainlyExports recognises the commonest forms in which Node finds an export without running the
// file: `exports.name =`, and `module.exports = { … }` up to the first value that is no identifier.
func plainlyExports(text, name string) bool {
	const identifier = `[A-Za-z_$][\w$]*`
	name = regexp.QuoteMeta(name)
	assigned := `(?:module\.)?exports\.` + name + `\s*=`
	listed := `module\.exports\s*=\s*\{\s*(?:` + identifier + `(?::\s*` + identifier + `)?,\s*)*` + name + `\s*(?:[,}(]|:\s*` + identifier + `)`
	return regexp.MustCompile(`(?m)(?:^|;)\s*(?:` + assigned + `|` + listed + `)`).MatchString(text)
}
