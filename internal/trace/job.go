package trace

// Queue names where a job waits. The names are short enough for a hint.
type Queue string

// The queues. Script is the entry file, or one script of a page.
const (
	Script    Queue = "sync"
	Microtask Queue = "microtask"
	Timer     Queue = "timer"

	NextTick  Queue = "nextTick"
	Pending   Queue = "pending"
	IO        Queue = "I/O"
	Immediate Queue = "immediate"
	Close     Queue = "close"
	// Process runs listeners that Node calls itself: beforeExit, exit, uncaughtException and
	// unhandledRejection. The job's API is the event's name.
	Process Queue = "process"

	Message Queue = "message" // in Node too, where it belongs to the poll phase
	Network Queue = "network"
	Event   Queue = "event" // a user's action, a load event or unhandledrejection
	Task    Queue = "task"  // scheduler.postTask and scheduler.yield
	Frame   Queue = "frame"
	Idle    Queue = "idle"
)

// IsTask reports whether the queue's jobs are tasks of the loop, as against what drains between those.
func (queue Queue) IsTask() bool { return queue != Microtask && queue != NextTick }

// Phase names a stage of an event loop. Ticks and microtasks belong to the phase they interrupt.
type Phase string

// The phases. MainPhase comes before the loop starts, and ExitPhase after it has run dry.
const (
	MainPhase Phase = "main"

	TimersPhase  Phase = "timers"
	PendingPhase Phase = "pending callbacks"
	PreparePhase Phase = "idle, prepare"
	PollPhase    Phase = "poll"
	CheckPhase   Phase = "check"
	ClosePhase   Phase = "close callbacks"
	ExitPhase    Phase = "exit"

	TaskPhase   Phase = "task"
	RenderPhase Phase = "render"
	IdlePhase   Phase = "idle"
)

// The APIs of microtasks that no call of the user's names. Other jobs carry the name of the call
// that made them, such as "then", "Promise.all", "setTimeout", "process.nextTick" or "fs.readFile".
const (
	// AwaitAPI resumes an async function, also in `for await`.
	AwaitAPI = "await"
	// YieldAPI awaits the operand of a `yield` in an async generator.
	YieldAPI = "yield"
	// AdoptAPI calls `then` on the promise or thenable that another promise was resolved with.
	AdoptAPI = "adopt"
	// ForwardAPI passes the adopted promise's result on to the promise that adopted it.
	ForwardAPI = "forward"
)

// Job is one callback on its way through a queue. Each beat of an interval is a job of its own.
type Job struct {
	// ID starts at 1 and grows in the order that jobs are made.
	ID    int    `json:"id"`
	Queue Queue  `json:"queue"`
	API   string `json:"api"`
	// Span is the call that asked for the job, or the nearest one in the user's code.
	Span Span `json:"span"`
	// Callback is the first function of the user's that the job ran, or the await it resumed at.
	Callback Span `json:"callback"`
	// Function is that function's name, if it has one.
	Function string `json:"-"`
	// PassesOn is set for a promise's job that had no callback for the way that the promise settled.
	PassesOn bool `json:"-"`
	// Fails is set for an answer of unknown code that is an error.
	Fails bool `json:"-"`
	// IsBuiltIn is set for a microtask that the runtime's own JavaScript asked for, as a stream does.
	IsBuiltIn bool `json:"-"`
	// Creator is the job that made that call, and Trigger the job that put this one in its queue.
	// They differ when a promise is settled later than its `then`. Zero means none.
	Creator int `json:"creator"`
	Trigger int `json:"trigger"`
	// Thread is 0 for the main one. Each other is a worker, with queues and turns of its own.
	Thread int `json:"thread,omitempty"`
	// Follows is, for a tick or microtask, the task that ran last before it.
	Follows int `json:"follows"`
	// Delay is a timer's delay in milliseconds after the host has adjusted it, and Note a few words
	// on such a rule, if one applied: "0 ms becomes 1 ms", "user-blocking priority".
	Delay float64 `json:"delay"`
	Note  Reason  `json:"-"`

	// QueuedIndex and RanIndex come from one counter, so they order queueing and running among all
	// jobs. RanIndex is zero for a job that never ran.
	QueuedIndex int `json:"queuedIndex"`
	RanIndex    int `json:"ranIndex"`
	// Times are in virtual milliseconds. DueAt is set for timers.
	QueuedAt float64 `json:"queuedAt"`
	DueAt    float64 `json:"dueAt"`
	RanAt    float64 `json:"ranAt"`
	// Turn and Phase say where the loop was when the job ran. Turn is 0 before the loop starts.
	Turn  int   `json:"turn"`
	Phase Phase `json:"phase"`
}

// StepKind says what happened in a Step.
type StepKind string

// The kinds of step. A job is in its queue from Queued until Started or Cancelled. Jobs nest: in
// the browser, microtasks run between the listeners of one event's job.
const (
	Waiting   StepKind = "waiting" // the job is in no queue until a promise settles or a response arrives
	Queued    StepKind = "queued"
	Started   StepKind = "started"
	Finished  StepKind = "finished"
	Cancelled StepKind = "cancelled"
	Logged    StepKind = "logged"
	Entered   StepKind = "entered" // the loop moved to Phase
	Waited    StepKind = "waited"  // the loop slept until Time
	// Returned says that the job's code has left the stack while the job goes on, and Called that the
	// job calls a further function, at Span.
	Returned StepKind = "returned"
	Called   StepKind = "called"
	Reported StepKind = "reported" // the console shows Text, an error from Span that nothing handled
	Passed   StepKind = "passed"   // a call of a function passed the site of Event
)

// Step is one event of a run, for the timeline.
type Step struct {
	Kind StepKind `json:"kind"`
	// Job is the job that the step is about, or for Logged the running one.
	Job int `json:"job"`
	// Log indexes Order.Logs when Kind is Logged.
	Log   int     `json:"log"`
	Time  float64 `json:"time"`
	Turn  int     `json:"turn"`
	Phase Phase   `json:"phase"`
	// Event indexes Order.Events.
	Event int    `json:"event,omitempty"`
	Span  Span   `json:"span,omitzero"`
	Text  string `json:"text,omitempty"`
	// Fails is set where a call is over because of an error.
	Fails bool `json:"fails,omitempty"`
	// Stack holds the user's frames, innermost first, for the steps that the user's code takes.
	Stack []StackFrame `json:"stack,omitempty"`
}

// StackFrame is one function on the call stack, and the call it is making.
type StackFrame struct {
	Function string `json:"function"` // empty at the top level and for anonymous functions
	Span     Span   `json:"span"`
}
