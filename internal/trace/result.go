package trace

// Result is what one model makes of one program.
type Result struct {
	Model Model
	// ModuleKind is the kind that the entry file ran as. It is empty for HTML.
	ModuleKind ModuleKind
	// Orders holds the distinct orders: the usual one, then races, then rare ones. It is empty only
	// when SyntaxError is set. Node 10 drops out by ending its first order as Unmodelled.
	Orders      []Order
	SyntaxError *Problem
	// Exhaustive is false when the exploration of races was cut short. The first CertainLogs logs of
	// every order came before any choice that was left unexplored.
	Exhaustive  bool
	CertainLogs int
	// ListsRaces is set when all that was left unexplored is rare.
	ListsRaces bool
	// Ranges, if the exploration was not exhaustive and yet they are known, has one for each log. They
	// hold in every order, found or not.
	Ranges []Range
	// IsAbridged is set when a request for AllOrders would find more, and LacksUsual when one for the UsualOrder would.
	IsAbridged, LacksUsual bool
	// IsEven is set when there is a race, and the first order is not known to be the most frequent.
	IsEven bool
	// ConsoleCalls lists the console calls written in the entry file, whether or not they ran. The
	// call inside a forwarding helper is left out.
	ConsoleCalls []Span
	// Reachable is the part of ConsoleCalls whose function ran or was handed over as a callback in
	// some order. One that printed in no order is "not reached"; the others get no hint.
	Reachable []Span
	// IsSelfContained is set when the usual order leaves no function of the entry file for other code
	// to call. Otherwise Entered lists those that it entered.
	IsSelfContained bool
	Entered         []Span
	// DirectiveProblems lists mistakes in `loop-lsp:` comments.
	DirectiveProblems []Problem
	// Functions answers a Survey. Orders then holds only how loading the module ended.
	Functions []Function
	// Runs counts the runs that the exploration took.
	Runs int
}

// Reaches reports whether a request of that depth would give the same result.
func (result *Result) Reaches(depth Depth) bool {
	return (depth < UsualOrder || !result.LacksUsual) && (depth < AllOrders || !result.IsAbridged)
}

// Range is where one log can land. Positions start at 1.
type Range struct {
	Call        Span
	First, Last int
	// IsRace is set when it moves without a rare event.
	IsRace bool
}

// Problem is a fault in the text of a program.
type Problem struct {
	Reason Reason
	Span   Span
}

// End says how a run ended.
type End string

// The endings.
const (
	Done        End = "done"
	Threw       End = "threw"
	Limit       End = "limit"
	Unmodelled  End = "unmodelled"
	SyntaxError End = "syntax-error"
)

// Cause refines an End.
type Cause string

// The causes of Threw, Limit and Unmodelled. An unhandled rejection ends neither the browser nor
// Node 10, so there it is a cause of nothing.
const (
	UncaughtError      Cause = "uncaught-error"
	UnhandledRejection Cause = "unhandled-rejection"
	ExitCode           Cause = "exit-code"

	EndlessLoop     Cause = "endless-loop"
	StarvedLoop     Cause = "starved-loop"
	EndlessInterval Cause = "endless-interval"
	EndlessTasks    Cause = "endless-tasks"
	DeepRecursion   Cause = "deep-recursion"
	TooMuchOutput   Cause = "output"
	TooMuchData     Cause = "data"
	TooMuchMemory   Cause = "memory"
	TooMuchTime     Cause = "time"

	MissingModel   Cause = "missing-model"
	WaitsForPeople Cause = "waits-for-outside" // a server listens, and nothing in the program calls it
)

// IsGuard reports whether a run took too much of the machine, as against too many steps.
func (cause Cause) IsGuard() bool { return cause == TooMuchTime || cause == TooMuchMemory }

// Ending is how and where a run ended. In the browser it holds the first uncaught error.
type Ending struct {
	End   End
	Cause Cause
	// Reason gives the cause without the place: the program's error, or what is not modelled. It is
	// zero for Done.
	Reason Reason
	Span   Span
	// MissingName is the undeclared name for which the interpreter threw the ReferenceError, if it did.
	MissingName string
	// Exited is set when Node stopped with work still queued, by process.exit or a fatal error.
	Exited bool
}

// Order is one way that a program can run.
type Order struct {
	Ending
	// Rare is set when the order needs a stall, or a clock tick between two statements.
	Rare bool
	Logs []Log
	// Events is filled, up to MaxEvents, when the request asks for sites.
	Events    []SiteEvent
	EventsCut bool
	// ForeignAPI names the other host's API whose absence caused an uncaught error or an unhandled
	// rejection, and ForeignSpan says where.
	ForeignAPI  string
	ForeignSpan Span
	Assumptions []Assumption
	// Unmoved marks the logs that keep their position with other values in place of the assumed ones.
	// It is nil unless those were tried.
	Unmoved []bool
	// ReadsClock is set when the program saw the time, so that a real run may print other numbers.
	ReadsClock bool
	// MissesFile is set when the program looked for a file that the workspace lacks.
	MissesFile bool
	// Choices replays this order, and Races says in what it departs from the usual one.
	Choices []Choice
	Races   []Race
	// IdleListeners lists the listeners for user events that nothing fired.
	IdleListeners []Listener

	// Jobs is sorted by ID and filled from Detail Causes on. Steps is filled for Detail Steps.
	Jobs     []Job
	Steps    []Step
	StepsCut bool
}

// Stream says where a log went.
type Stream string

// The streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
	Alert  Stream = "alert"
)

// Log is one output call.
type Log struct {
	// Text is what the call printed, without a last newline.
	Text   string
	Stream Stream
	Span   Span
	// Job is the ID of the job that made the call, and Queue the queue that job came from.
	Job   int
	Queue Queue
	// Thread is that of the job.
	Thread int
	// Time is in virtual milliseconds since the program started.
	Time float64
}

// Assumption is a value that the simulator had to invent.
type Assumption struct {
	Reason Reason
	Span   Span
	// FromLog is the index of the first log that came after it, and whose position may rest on it.
	FromLog int
	// SetsCounts is set when it decides how often a call prints.
	SetsCounts bool
}

// Listener is an event listener that a user's action would fire.
type Listener struct {
	Event string
	// Selector finds its target, for a click directive.
	Selector string
	// Span is the call or assignment that added it, and Callback the function that would run.
	Span, Callback Span
}

// Choice is one departure from the usual run. Only the engine reads its fields.
type Choice struct {
	Point  int
	Option int
}

// RaceKind says what a real machine leaves open.
type RaceKind string

// The kinds of race. First and Second are the contenders of a Race.
const (
	// TimerDue: the timer First is already due when the loop reads its clock, so it overtakes Second.
	TimerDue RaceKind = "timer-due"
	// CloseDeadlines: the deadlines are so close that First falls due before Second.
	CloseDeadlines RaceKind = "close-deadlines"
	// TimersSplit: the clock moved between setting two equal timers, so First gets in before the
	// later of them, Second.
	TimersSplit RaceKind = "timers-split"
	// Completion: I/O, thread-pool work or a request takes more or less time, so First precedes Second.
	Completion RaceKind = "completion"
	// Scheduling: the browser picks First, a frame, a task, a load event or an idle period, before Second.
	Scheduling RaceKind = "scheduling"
)

// Race is one departure of an order from the usual one: First ran before Second.
type Race struct {
	Kind          RaceKind
	Rare          bool
	First, Second Contender
	// SlowSetUp is set when the time of a set-up, Node's first console write, is what makes it possible.
	SlowSetUp bool
	// IsQuick is set when it takes a machine that is faster than a typical one.
	IsQuick bool
}

// Contender is one side of a race. It is zero when the other side races the end of the program.
type Contender struct {
	API   string
	Span  Span
	Delay float64
}
