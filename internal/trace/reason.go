package trace

import "reflect"

// Reason is a fact that can be put into words: a code, which names a sentence of the catalogue in
// package message, and the typed arguments that fill it. Code compares reasons, never sentences.
// The zero Reason says nothing.
type Reason struct {
	Code      string
	Arguments With
}

// With holds the arguments of a reason by name.
type With map[string]Argument

// Because makes a reason. Write the code as a literal, so that a test can find it in the catalogue.
func Because(code string, arguments With) Reason { return Reason{Code: code, Arguments: arguments} }

// Verbatim passes on words that are not ours, such as a program's error or a parser's complaint.
func Verbatim(text string) Reason {
	if text == "" {
		return Reason{}
	}
	return Because("general.verbatim", With{"text": Text(text)})
}

// IsZero reports whether there is no reason.
func (reason Reason) IsZero() bool { return reason.Code == "" }

// Equal reports whether two reasons state the same fact.
func (reason Reason) Equal(other Reason) bool {
	return reason.Code == other.Code && (len(reason.Arguments)+len(other.Arguments) == 0 || reflect.DeepEqual(reason.Arguments, other.Arguments))
}

// Argument is a value in a reason. Its type says how it is written. A Span is written as its line,
// and a Reason as its own words.
type Argument interface{ isArgument() }

// The types of argument.
type (
	// Text is someone else's words, which stay text wherever they are shown.
	Text string
	// Code is a name or a piece of source.
	Code string
	// Output is what a program printed. Its start is quoted.
	Output string
	// Count is an amount. The one named "count" chooses the plural form.
	Count int
	// Number is a position, a line or the like, whose digits are not grouped.
	Number int
	// Milliseconds is a virtual time.
	Milliseconds float64
	// Flag chooses between two wordings.
	Flag bool
	// AllOf is a list joined by "and", and AnyOf one joined by "or".
	AllOf []Argument
	AnyOf []Argument
)

func (Text) isArgument()         {}
func (Code) isArgument()         {}
func (Output) isArgument()       {}
func (Count) isArgument()        {}
func (Number) isArgument()       {}
func (Milliseconds) isArgument() {}
func (Flag) isArgument()         {}
func (AllOf) isArgument()        {}
func (AnyOf) isArgument()        {}
func (Span) isArgument()         {}
func (Reason) isArgument()       {}

// ArgumentTypes has a value of each type of argument, for an encoder to register.
func ArgumentTypes() []Argument {
	return []Argument{Text(""), Code(""), Output(""), Count(0), Number(0), Milliseconds(0), Flag(false), AllOf{}, AnyOf{}, Span{}, Reason{}}
}
