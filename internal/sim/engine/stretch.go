package engine

import (
	"slices"
	"time"

	"loop-lsp/internal/trace"
)

// maxStretches is the longest run whose stretches are kept.
const maxStretches = 10_000

// WaitKind says what lies between asking for a job and its turn.
type WaitKind uint8

// The kinds of wait.
const (
	// ForDeadline is a timer that runs by its deadline.
	ForDeadline WaitKind = iota + 1
	// ForArrival is work beside the loop, which takes any time within its bounds.
	ForArrival
	// ForTurn is a task that is ready at once.
	ForTurn
	// ForDrain is a tick or microtask that other tasks of a batch may overtake.
	ForDrain
	// ForAll is the rest of a drain, which goes on in whichever of its inputs comes last.
	ForAll
	// ForTheEnd follows all else.
	ForTheEnd
)

// Wait is what a host knows of when a task will run.
type Wait struct {
	Kind WaitKind
	Cost
	// Lane, unless it is zero, is shared by the jobs that run in the order in which they were asked for.
	Lane Lane
	// Repeats is set for a further beat of an interval, which counts from a time before it was asked for.
	Repeats bool
	// DefersDrain is set where the task's ticks and microtasks wait for others of its lane.
	DefersDrain bool
	// Mutates is set where the host's own part of the task changes what another could see.
	Mutates bool
}

// Lane names a first-in, first-out queue.
type Lane struct {
	Queue trace.Queue
	Delay time.Duration
}

// Ask is the moment at which a job was asked for.
type Ask struct {
	Wait
	// Parent is the stretch that asked. Offset is the time, and Logs the number of logs, since that began.
	Parent int
	Offset Cost
	Logs   int
	// Rank orders the asks of a run.
	Rank int
}

// Stretch is a part of a run that nothing can interrupt: a task with its ticks and microtasks.
type Stretch struct {
	Ask
	// Identity is the same for the same stretch in runs that order them differently.
	Identity uint64
	// Root is the task that a deferred tick or microtask belongs to, or else the stretch itself.
	Root int
	// Inputs are the stretches that this one waits for, beside its parent.
	Inputs []int
	Took   Cost
	// Its logs are Printed many from FirstLog on.
	FirstLog, Printed int
	// Functions are those of the user's that it entered or resumed, and Resumes its first await.
	Functions []Function
	Resumes   *Place
	// IsCancelled is set for a task that never ran.
	IsCancelled bool
	ReadsClock  bool
	// Decides is known only in a run that is watched.
	Decides bool

	jobs                 int
	settles, followsJoin bool
}

// Function is one of the user's.
type Function struct {
	Script *Script
	Mark   int
}

// Course is what a run was made of. Package precedence works out from it what other runs can do.
type Course struct {
	// Stretches are in the order in which they ran. A cancelled one stands where it was cancelled.
	Stretches []Stretch
	// Needs holds pairs that used one promise or timer, so that the run is the same only in this order.
	Needs [][2]int
	// SetUp is paid by whichever log comes first. A stall can draw it out to SlowSetUp.
	SetUp, SlowSetUp time.Duration
	// Granule is the clock's, Wake how late the loop may come to a task, and Stall the longest pause.
	Granule, Wake, Stall time.Duration
	// SlowArrival is how far beyond its bounds work beside the loop may go in a rare order.
	SlowArrival time.Duration
	// DrainsLanes is set where a late loop empties one lane of timers before it looks at another.
	DrainsLanes bool
}

// touch is a use of a promise, by a stretch that had run so many jobs. The zero touch is none.
type touch struct{ stretch, jobs int32 }

// Stretches records the course of a run, for as long as the host can say when each task will run.
type Stretches struct {
	realm *Realm
	Course
	isOn bool
	// open is the running stretch, and began what the clock had charged before it.
	open  int
	began Cost
	// awaited counts the tasks that were asked for and have yet to run, and draining the ticks and microtasks.
	awaited, draining, asks int
	// joins holds the inputs of each ForAll stretch.
	joins map[int][]touch
}

// Abandon says that the run does something whose timing no Wait describes.
func (stretches *Stretches) Abandon() { stretches.isOn, stretches.Stretches = false, nil }

// AbandonAfterJoin is Abandon for something that depends on how long a chain of tasks led here. That
// is the same in every order unless a join lies on the way.
func (stretches *Stretches) AbandonAfterJoin() {
	if running := stretches.running(); running != nil && running.followsJoin {
		stretches.Abandon()
	}
}

func (stretches *Stretches) running() *Stretch {
	if !stretches.isOn || len(stretches.Stretches) == 0 {
		return nil
	}
	return &stretches.Stretches[stretches.open]
}

// Await says when a task will run.
func (stretches *Stretches) Await(job *Job, wait Wait) {
	stretches.realm.Watch.noteWait(job, wait)
	if stretches.running() != nil {
		job.ask = stretches.newAsk(wait)
		stretches.awaited++
	}
}

func (stretches *Stretches) newAsk(wait Wait) *Ask {
	stretches.asks++
	logs := stretches.realm.Record.LogCount() - stretches.running().FirstLog
	return &Ask{Wait: wait, Parent: stretches.open, Offset: stretches.elapsed(), Logs: logs, Rank: stretches.asks}
}

func (stretches *Stretches) elapsed() Cost {
	clock := &stretches.realm.Clock
	clock.Now()
	return Cost{clock.charged.Least - stretches.began.Least, clock.charged.Most - stretches.began.Most}
}

// Withdraw says that the program has cleared a task, which matters even if that has run.
func (stretches *Stretches) Withdraw(job *Job) {
	switch {
	case stretches.running() == nil:
	case job.ranIn > 0:
		stretches.need(job.ranIn, stretches.open)
	case job.ask != nil:
		stretches.awaited--
		job.ranIn = len(stretches.Stretches)
		stretches.need(stretches.open, job.ranIn)
		stretches.Stretches = append(stretches.Stretches, Stretch{Ask: *job.ask, Identity: job.identity, Root: job.ranIn, IsCancelled: true})
	}
}

func (stretches *Stretches) need(first, second int) {
	pair := [2]int{first, second}
	if count := len(stretches.Needs); first != second && first > 0 && (count == 0 || stretches.Needs[count-1] != pair) {
		stretches.Needs = append(stretches.Needs, pair)
	}
}

// NoteMutation says that the running code changes or reads state which no Effects show.
func (stretches *Stretches) NoteMutation() {
	if running := stretches.running(); running != nil {
		running.Mutates = true
	}
}

func (stretches *Stretches) noteQueued(job *Job) {
	running := stretches.running()
	if running == nil || job.Queue.IsTask() {
		return
	}
	if stretches.draining++; running.DefersDrain {
		job.ask = stretches.newAsk(Wait{Kind: ForDrain, Lane: Lane{Queue: job.Queue}, DefersDrain: true})
	}
}

func (stretches *Stretches) noteStart(job *Job, isNested bool) {
	if !stretches.isOn {
		return
	}
	isTask := job.Queue.IsTask()
	if !isTask {
		stretches.draining--
	}
	switch {
	case len(stretches.Stretches) == 0:
		stretches.begin(job.identity, &Ask{Parent: -1})
	case job.input.jobs > 0:
		stretches.join(job.identity, job.ask, job.input, job.trigger)
	case job.ask != nil:
		if stretches.begin(job.identity, job.ask); isTask {
			stretches.awaited--
		}
		job.ranIn = stretches.open
	case !isTask || isNested:
	case stretches.realm.Jobs.phase == trace.ExitPhase:
		stretches.begin(job.identity, stretches.newAsk(Wait{Kind: ForTheEnd}))
	default:
		stretches.Abandon()
	}
	if running := stretches.running(); running != nil {
		running.jobs++
	}
}

func (stretches *Stretches) begin(identity uint64, ask *Ask) {
	if stretches.close(); len(stretches.Stretches) >= maxStretches {
		stretches.Abandon()
		return
	}
	stretches.open, stretches.began = len(stretches.Stretches), stretches.realm.Clock.charged
	next := Stretch{Ask: *ask, Identity: identity, Root: stretches.open, FirstLog: stretches.realm.Record.LogCount()}
	next.followsJoin = ask.Kind == ForAll || ask.Parent >= 0 && stretches.Stretches[ask.Parent].followsJoin
	if ask.Kind == ForDrain {
		next.Root = stretches.Stretches[ask.Parent].Root
	}
	stretches.Stretches = append(stretches.Stretches, next)
}

func (stretches *Stretches) close() {
	running := stretches.running()
	if running == nil {
		return
	}
	running.Took, running.Printed = stretches.elapsed(), stretches.realm.Record.LogCount()-running.FirstLog
	// A callback that is not the user's, and neither prints nor settles a promise, is there to change something.
	if running.Kind <= ForTurn && len(running.Functions) == 0 && running.Printed == 0 && !running.settles {
		running.Mutates = true
	}
}

// join begins a stretch that waits for some touches, the last of which was made in this drain.
func (stretches *Stretches) join(identity uint64, deferred *Ask, touches ...touch) {
	ask := stretches.newAsk(Wait{Kind: ForAll, DefersDrain: stretches.running().DefersDrain})
	if deferred != nil {
		ask.Parent = deferred.Parent
	}
	if stretches.begin(identity, ask); !stretches.isOn {
		return
	}
	joined := stretches.running()
	for _, input := range touches {
		if index := int(input.stretch); index != ask.Parent && (len(joined.Inputs) == 0 || joined.Inputs[len(joined.Inputs)-1] != index) {
			joined.Inputs = append(joined.Inputs, index)
		}
	}
	if stretches.joins == nil {
		stretches.joins = map[int][]touch{}
	}
	stretches.joins[stretches.open] = touches
	if stretches.draining > 0 && !ask.DefersDrain {
		stretches.needInputsFirst(joined)
	}
}

// needInputsFirst is for a join whose jobs mingle with those of the input that comes last.
func (stretches *Stretches) needInputsFirst(joined *Stretch) {
	for _, input := range joined.Inputs {
		stretches.need(input, joined.Parent)
	}
}

func (stretches *Stretches) touch() touch {
	if running := stretches.running(); running != nil {
		return touch{int32(stretches.open), int32(max(running.jobs, 1))}
	}
	return touch{}
}

// isBehind reports whether a touch is none, or was made by the running stretch or one that led to it.
func (stretches *Stretches) isBehind(earlier touch) bool {
	return stretches.running() == nil || stretches.ledTo(earlier, stretches.open)
}

func (stretches *Stretches) ledTo(earlier touch, index int) bool {
	for earlier.stretch > 0 && index > int(earlier.stretch) {
		index = stretches.Stretches[index].Parent
	}
	return earlier.stretch == 0 || index == int(earlier.stretch)
}

// follow says that the running stretch has to come after a touch.
func (stretches *Stretches) follow(earlier touch) {
	if !stretches.isBehind(earlier) {
		stretches.need(int(earlier.stretch), stretches.open)
	}
}

// meet sees a reaction being queued, for which the promise was subscribed to or settled earlier. It
// would run as well if the two came the other way round, but a rejection would then be unhandled.
func (stretches *Stretches) meet(job *Job, earlier touch, isRejected bool) {
	if isRejected {
		stretches.follow(earlier)
	} else if !stretches.isBehind(earlier) {
		job.input, job.trigger = earlier, stretches.touch()
	}
}

// gather sees the last input of a Promise.all or its like.
func (stretches *Stretches) gather(identity uint64, inputs []touch) {
	if slices.ContainsFunc(inputs, func(input touch) bool { return !stretches.isBehind(input) }) {
		// The stretch that made the combination has most often led to another input, and so cannot come last.
		if stretches.ledTo(inputs[0], int(inputs[1].stretch)) {
			inputs = inputs[1:]
		}
		stretches.join(identity, nil, inputs...)
	}
}

func (stretches *Stretches) noteFunction(script *loadedScript, mark int) {
	if running := stretches.running(); running != nil && script.lastStretch[mark] != int32(stretches.open+1) {
		script.lastStretch[mark] = int32(stretches.open + 1)
		running.Functions = append(running.Functions, Function{script.Script, mark})
	}
}

// finish returns the course of a run that ran dry, or nil.
func (stretches *Stretches) finish(order *trace.Order) *Course {
	if stretches.running() == nil || stretches.awaited > 0 || order.End != trace.Done || order.Exited {
		return nil
	}
	stretches.close()
	for index := range stretches.Stretches {
		// An input that went on after its touch would, had it come last, mingle with the join.
		if slices.ContainsFunc(stretches.joins[index], func(input touch) bool {
			return input.stretch > 0 && stretches.Stretches[input.stretch].jobs > int(input.jobs)
		}) {
			stretches.needInputsFirst(&stretches.Stretches[index])
		}
	}
	course := stretches.Course
	course.Granule, course.Stall = stretches.realm.Clock.Granule, stretches.realm.Timing.Stall
	course.Wake += lateWake
	return &course
}
