// Package probe describes the places at which an observed script reports to package unknown.
//
// A Proxy sees neither truthiness nor `===`, so a script whose functions are called with unknown
// values is rewritten: each test, operator, call and access goes through Hook, with the index of
// its Probe before the operands.
package probe

import (
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// Hook is the global that an observed script calls.
const Hook = "__loopObserve"

// Kind says what a probe stands for. The comments give the operands.
type Kind uint8

// The kinds of probe.
const (
	Frame     Kind = iota // gives the object that stands for one activation's variables
	Read                  // frame, value
	Write                 // frame, value
	Global                // gives the global Name
	Import                // gives the export Name of the module Text
	Load                  // specifier of import()
	Get                   // object, key
	Set                   // object, key, value
	Delete                // object, key
	Reference             // object, key: reads the left side of a compound assignment
	Update                // reference, operand: applies the operator Name and stores the result
	Call                  // callee, arguments…
	Method                // object, key, arguments…
	New                   // callee, arguments…
	Operator              // one or two operands of the operator Name
	Previous              // the result of a postfix step, for which it gives the value before
	Template              // strings and values in turn
	Test                  // value: gives it if it is truthy or known, else undefined
	Nullish               // the left side of ??
	Select                // the subject of a switch
	Case                  // a value that the subject is compared with
	Await                 // operand
	Return                // operand
	Async                 // the arguments of the engine's AsyncHook
	Finally               // marks the start of a finally block, and with Name "end" its end
	Unpack                // what a pattern takes apart: Count elements, or properties if Count is 0
	Keys                  // the subject of for…in
	Made                  // a fresh object or array literal
	Decorator             // a decorator, or a list of them
	Ready                 // the values of Table.TopLevel and then module.exports: the script has run
)

// Use says what the surrounding code does with a value.
type Use uint8

// The uses.
const (
	Kept Use = iota
	Dropped
	Voided
	Awaited
	Returned
	Tested
	Dereferenced
)

// Probe is one reporting place.
type Probe struct {
	Kind Kind
	// ID stays the same while other functions are edited.
	ID uint32
	// Function holds the probe. It is nil at the top level.
	Function *Function
	// Text is the callee or the place that is accessed, as the source names it, and Name its last word.
	Text, Name string
	// Callee tells apart the calls of one Text that mean different functions' own variables.
	Callee string
	// Bound is the variable that the value of a call or an await is put in.
	Bound    string
	Use      Use
	Variable *Variable
	// Names are the variables of an array pattern.
	Names []string
	Count int
	Branching
	// Try is the innermost try block of the function that holds a return, or that a Finally ends.
	Try *Try
	// Subject is the Select of a Case, and the call that a Return returns.
	Subject *Probe
	// IsInLoop is set inside a loop of the probe's own function.
	IsInLoop bool
	// Locate gives the place in the user's text.
	Locate func() trace.Span
}

// Branching says how a probe decides a condition on an unknown that no plan has settled.
type Branching struct {
	// Prefers is the outcome that is likely to lead further.
	Prefers bool
	// Patience is, for what ends a loop, how many times in a row it may come out the same.
	Patience int
	IsLoop   bool
	// IsMinor is set where neither outcome runs a call, so that only one needs trying.
	IsMinor bool
	// Enters is the outcome that leads into the branch, for the test of an `if`.
	Enters bool
}

// Try is a try statement of the user's.
type Try struct {
	HasCatch bool
}

// Variable is one that inner functions share with the function that declares it, and that changes.
type Variable struct {
	Name string
	// Owner is nil at the top level.
	Owner *Function
	// Readers are the functions that read it.
	Readers []*Function
}

// Function is one of the user's functions or classes.
type Function struct {
	ID         uint32
	Name       string
	Parent     *Function
	Parameters []string
	IsAsync    bool
	IsClass    bool
	// IsGenerator is set for a function that does nothing until it is iterated.
	IsGenerator bool
	// IsErrorFirst is set for a callback in Node's style.
	IsErrorFirst bool
	// Logs and Inner count the console calls and the functions written anywhere inside it.
	Logs, Inner int
	HasCalls    bool
	// MayWait is set if its own code awaits, chains, sets a timer or takes a callback in Node's style.
	MayWait bool
	Locate  func() trace.Span
}

// LocateEnd gives the place of the function's last character.
func (function *Function) LocateEnd() trace.Span {
	span := function.Locate()
	span.Start = trace.Position{Line: span.End.Line, Column: span.End.Column - 1}
	return span
}

// Contains reports whether other is this function or written inside it.
func (function *Function) Contains(other *Function) bool {
	for ; other != nil; other = other.Parent {
		if other == function {
			return true
		}
	}
	return false
}

// Binding is a name that the top level declares.
type Binding struct {
	Name string
	// ExportedAs is empty for one that no ES export names.
	ExportedAs string
	// IsUsed is set if the script itself refers to it.
	IsUsed bool
}

// Table is all that is known about an observed script.
type Table struct {
	Probes []*Probe
	// Functions is indexed by the number that follows Stamp at the end of a function's source.
	Functions []*Function
	TopLevel  []Binding
	// IsModule is set for an ES module.
	IsModule bool
	// AwaitedCalls holds the Callee of each call that is awaited or chained, and AwaitedObjects the text
	// of the objects whose methods those are.
	AwaitedCalls, AwaitedObjects map[string]bool
}

// Stamp is put after the source of each function, so that the function can be told from its value.
const Stamp = "//#"

// IsAwaited reports whether the same call is awaited or chained somewhere in the file.
func (table *Table) IsAwaited(call *Probe) bool {
	return call.Text == "fetch" || table.AwaitedCalls[call.Callee]
}

// IsPromised reports whether the file shows that a call gives a promise: it, or another method of
// the same object, is awaited or chained somewhere. Being returned is no evidence, and a result that
// is put aside without an await is more likely to be a plain value.
func (table *Table) IsPromised(call *Probe) bool {
	if call == nil {
		return false
	}
	return table.IsAwaited(call) || call.Bound == "" && (call.Use != Kept || call.IsInLoop) && table.HasAwaitedSibling(call)
}

// HasAwaitedSibling reports whether any method of a call's object is awaited or chained.
func (table *Table) HasAwaitedSibling(call *Probe) bool {
	object, isMethod := strings.CutSuffix(call.Text, "."+call.Name)
	// What shares only a class, or a module of odds and ends, has nothing else in common.
	return isMethod && !slices.Contains([]string{"this", "util", "utils", "Utils", "helpers"}, object) && table.AwaitedObjects[object]
}
