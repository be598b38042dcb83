package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// ModuleShape lists the imports and exports of an ES module.
//
// Its program gives a function of imports, meta and define. That hands define an async function
// whose first await is of an object with a getter function per export; the rest of it is the
// module's body. Compiled to CommonJS, the function takes the usual five and then imports, load and
// define. It hands define the getters, and calls load with the index of a specifier at each import.
type ModuleShape struct {
	Specifiers []Specifier
	Imports    []Import
	// StarExports indexes Specifiers.
	StarExports          []int
	HasAwait, HasExports bool
	// MayImportTypes is set for TypeScript, where an imported name need not exist at run time.
	MayImportTypes bool
}

// Specifier is what a file asks for, by an import statement, import() or require.
type Specifier struct {
	Text string
	// Type is the import attribute of that name.
	Type     string
	Importer string
	// Span finds the text of a statement's specifier. It is nil for a call.
	Span func() trace.Span
}

// Import binds Local to the export Name of a module, or to its namespace when Name is "*".
type Import struct {
	Local, Name string
	Specifier   int
}

// Survey answers from a script's syntax tree what a compiler or a loader learns without running it.
type Survey interface {
	// Uses reports whether the script has a variable of a name, and whether it tests that with typeof.
	Uses(name string) (isUsed, isTested bool)
	// SettingAt gives the X of the `process.env.X` that a frame has begun to read.
	SettingAt(frame goja.StackFrame) (name string, isRead bool)
	// Declares reports whether the script has one of TypeScript's `declare` statements.
	Declares() bool
	Exports() *CommonJSExports
	// Effects says what the function with a mark can do to others.
	Effects(mark int) *Effects
}

// Effects is what one function's own code may share with code that runs at another time.
type Effects struct {
	// Reads holds every name that it mentions, and Writes the variables that it sets and others can see.
	Reads  map[string]bool
	Writes []string
	// Mutates is set unless the function is sure to change no object that it did not make.
	Mutates bool
}

// CommonJSExports is what Node finds in a CommonJS file for an ES module to import by name.
type CommonJSExports struct {
	Names []string
	// Reexports lists the specifiers of the files whose names count too.
	Reexports []string
	// MayLackSome is set when the file could be read only after it was compiled.
	MayLackSome bool
}
