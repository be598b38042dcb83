package trace

import "slices"

// Outside is where an operation of unknown code waits until it answers. It is no queue of the loop:
// the answer may come between any two jobs.
const Outside Queue = "outside"

// CallAPI is the API of the Script job that calls a function which nothing in its file calls.
const CallAPI = "call"

// Survey asks for the functions of a file, each called with unknown arguments, in place of the
// file's own run. The answer is Result.Functions.
type Survey struct {
	// Models are the runtimes to call them in.
	Models []Model
	// Call selects one function by its Name, its ID or the line on which it starts. If it matches
	// none, every function is listed and none is run.
	Call string
	// Thorough also runs the functions that can have neither a log nor a site out of reading order,
	// and tries every failure of each.
	Thorough bool
	// Bugs looks for bugs in place of orders, and leaves Paths empty.
	Bugs bool
	// Lists names the functions that loading and constructors give, and runs no other.
	Lists bool
	// Only, if it is not empty, leaves out each function that neither lies in one of these spans nor
	// holds one. It is how an edit runs only what it touched.
	Only []Span
}

// Wants reports whether Only takes in the function at a span.
func (survey Survey) Wants(function Span) bool {
	return len(survey.Only) == 0 || slices.ContainsFunc(survey.Only, func(only Span) bool {
		return function.Contains(only.Start) || only.Contains(function.Start)
	})
}

// Function is a function that a survey found a way to call.
type Function struct {
	// Name is what `--call` takes, such as "save" or "Cart.pay". A function without a name has that
	// of the call which it was handed to, and IsAnonymous set.
	Name        string
	IsAnonymous bool
	// ID finds the function again, in Survey.Call or Request.Call, while the file is edited inside
	// its functions.
	ID      string
	Span    Span
	IsAsync bool
	// Ran holds the functions that any of its runs entered. Only an edit in one of them, or outside
	// every function, can change its result.
	Ran []Span
	// Paths starts with the path on which nothing fails and the function gets furthest. It is empty
	// for a function that was not run.
	Paths []Path
	Bugs  []Bug
	// Unfinished says why no run came to an end, if none did.
	Unfinished Ending
}

// Path is one way through a function's branches and failures.
type Path struct {
	Conditions []Condition
	// Results has one for each model. Its orders hold Events, and the logs of the call alone.
	Results []Result
}

// Condition is something that a path takes to be so.
type Condition struct {
	Reason Reason
	Span   Span
	// Events counts the events of the path's first order before it.
	Events int
}

// BugKind names a kind of bug, as diagnostics and `lint` do.
type BugKind string

// The kinds of bug.
const (
	StaleResponse        BugKind = "stale-response"
	CheckThenAct         BugKind = "check-then-act"
	LostUpdate           BugKind = "lost-update"
	RejectionBeforeAwait BugKind = "rejection-before-await"
	EscapesTry           BugKind = "escapes-try"
	NotWaitedFor         BugKind = "not-waited-for"
	UsedBeforeSettled    BugKind = "used-before-settled"
	ListenerTooLate      BugKind = "listener-too-late"
	NeverSettles         BugKind = "never-settles"
	TooLateForEvent      BugKind = "too-late-for-event"
	CompletedTwice       BugKind = "completed-twice"
	SometimesSynchronous BugKind = "sometimes-synchronous"
	CleanupRacesStart    BugKind = "cleanup-races-start"
)

// BugKinds lists every kind.
func BugKinds() []BugKind {
	return []BugKind{
		StaleResponse, CheckThenAct, LostUpdate, RejectionBeforeAwait, EscapesTry, NotWaitedFor, UsedBeforeSettled,
		ListenerTooLate, NeverSettles, TooLateForEvent, CompletedTwice, SometimesSynchronous, CleanupRacesStart,
	}
}

// Bug is a bad outcome that one run of a function showed.
type Bug struct {
	Kind BugKind
	// Span is the code to change, and Reason says "if …, then …".
	Span    Span
	Reason  Reason
	Witness []WitnessStep
	// Model and Choices replay the run, with the function's ID as Request.Call.
	Model   Model
	Choices []Choice
	// AwaitAt is where inserting `await ` cures it, if that is all it takes.
	AwaitAt Position
}

// WitnessStep is one step of the run that shows a bug.
type WitnessStep struct {
	Span   Span
	Reason Reason
}
