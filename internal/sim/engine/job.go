package engine

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Job is one callback on its way through a queue. A host makes it with NewJob when the program asks
// for it, tells the engine when it is queued or cancelled, and runs it with Run. The queues
// themselves, all but the microtask queue, are the host's.
type Job struct {
	Queue trace.Queue
	API   string
	// Context is a host's value. A microtask starts with that of the job that asked for it.
	Context goja.Value

	id   int
	site *Site
	// identity is the same for the same job in runs that order their tasks differently.
	identity uint64
	children uint32
	// chain counts the ticks and microtasks that led to this one since the last task.
	chain        uint32
	delay        time.Duration
	action       func()
	asyncContext any
	// record is kept only when the request asks for more than the logs.
	record *trace.Job
}

type jobState struct {
	// AsyncContext is the host's. A job runs with the value that it had when the job was made.
	AsyncContext any

	current    *Job
	jobCount   int
	records    []*trace.Job
	sequence   int
	lastTask   int
	turn       int
	phase      trace.Phase
	microtasks Fifo[*Job]
	draining   bool
}

// Fifo is a first-in, first-out queue. The zero value is empty.
type Fifo[Item any] struct{ items []Item }

// Push adds an item at the back.
func (fifo *Fifo[Item]) Push(item Item) { fifo.items = append(fifo.items, item) }

// Len counts the items.
func (fifo *Fifo[Item]) Len() int { return len(fifo.items) }

// Front returns the oldest item of a queue that is not empty.
func (fifo *Fifo[Item]) Front() Item { return fifo.items[0] }

// Pop removes and returns the oldest item of a queue that is not empty.
func (fifo *Fifo[Item]) Pop() Item {
	var none Item
	item := fifo.items[0]
	fifo.items[0] = none
	if len(fifo.items) == 1 {
		fifo.items = fifo.items[:0]
	} else {
		fifo.items = fifo.items[1:]
	}
	return item
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// NewJob makes a job that the user's current call asks for.
func (realm *Realm) NewJob(queue trace.Queue, api string) *Job {
	return realm.newJobAt(queue, api, realm.here())
}

// NewJobAt makes a job that belongs to a place other than the current call, as a page's script does.
func (realm *Realm) NewJobAt(queue trace.Queue, api string, span trace.Span) *Job {
	return realm.newJobAt(queue, api, &Site{Span: span})
}

// Repeat makes the next job for the same call, as for the next beat of an interval.
func (realm *Realm) Repeat(previous *Job) *Job {
	job := realm.newChild(previous, previous.Queue, previous.API, previous.site)
	job.identity, job.asyncContext = mix(previous.identity, 1<<40), previous.asyncContext
	return job
}

func (realm *Realm) newJobAt(queue trace.Queue, api string, site *Site) *Job {
	return realm.newChild(realm.current, queue, api, site)
}

func (realm *Realm) newChild(creator *Job, queue trace.Queue, api string, site *Site) *Job {
	realm.countJob()
	job := &Job{Queue: queue, API: api, id: realm.jobCount, site: site, asyncContext: realm.AsyncContext}
	if creator != nil {
		if queue == trace.Microtask {
			job.Context = creator.Context
		}
		creator.children++
		job.identity = mix(creator.identity, uint64(creator.children))
	} else {
		job.identity = mix(uint64(len(api)), uint64(site.span().Start.Line))
	}
	if realm.Request.Detail != trace.Orders {
		job.record = &trace.Job{ID: job.id, Queue: queue, API: api, Span: site.span(), Creator: creator.ID()}
		realm.records = append(realm.records, job.record)
	}
	return job
}

// ID returns the job's number, or zero for no job.
func (job *Job) ID() int {
	if job == nil {
		return 0
	}
	return job.id
}

// Span returns the call that asked for the job.
func (job *Job) Span() trace.Span { return job.site.span() }

// SetDeadline records a timer's delay and when it falls due.
func (job *Job) SetDeadline(delay, due time.Duration) {
	job.delay = delay
	if job.record != nil {
		job.record.Delay, job.record.DueAt = Milliseconds(delay), Milliseconds(due)
	}
}

// SetNote records a few words on a rule that applied to the job.
func (job *Job) SetNote(note string) {
	if job.record != nil {
		job.record.Note = trace.Verbatim(note)
	}
}

// Current returns the running job, or nil between jobs.
func (realm *Realm) Current() *Job { return realm.current }

// Expect records that a job is on its way, but in no queue yet.
func (realm *Realm) Expect(job *Job) { realm.recordStep(trace.Waiting, job) }

// Enqueue records that a job has entered its queue.
func (realm *Realm) Enqueue(job *Job) {
	if realm.current != nil {
		// What adopting a promise costs is not held against the program.
		if job.chain = realm.current.chain; job.API != trace.AdoptAPI && job.API != trace.ForwardAPI {
			job.chain++
		}
	}
	if record := job.record; record != nil {
		realm.sequence++
		record.QueuedIndex, record.QueuedAt = realm.sequence, Milliseconds(realm.Clock.Now())
		if record.Trigger = realm.current.ID(); record.Trigger == 0 {
			record.Trigger = record.Creator
		}
		realm.recordStep(trace.Queued, job)
	}
}

// NoteDue records that a job has become ready. Two runs in which that differs are both explored
// further, even if they then run their jobs in one order.
func (realm *Realm) NoteDue(job *Job) {
	realm.outcome.Schedule = mix(realm.outcome.Schedule, job.identity+uint64(realm.turn))
}

// Cancel records that a queued job will not run.
func (realm *Realm) Cancel(job *Job) { realm.recordStep(trace.Cancelled, job) }

// Run runs action as the job. Jobs may nest.
func (realm *Realm) Run(job *Job, action func()) {
	isTask := job.Queue != trace.Microtask && job.Queue != trace.NextTick
	outer, outerContext := realm.current, realm.AsyncContext
	realm.current, realm.AsyncContext = job, job.asyncContext
	realm.chargeJob(job, isTask)
	if isTask {
		realm.lastTask = job.id
		realm.outcome.Schedule = mix(mix(realm.outcome.Schedule, job.identity), uint64(realm.turn))
	}
	if record := job.record; record != nil {
		realm.sequence++
		record.RanIndex, record.RanAt = realm.sequence, Milliseconds(realm.Clock.Now())
		record.Turn, record.Phase = realm.turn, realm.phase
		if !isTask {
			record.Follows = realm.lastTask
		}
		realm.recordStep(trace.Started, job)
	}
	// An exception may pass through a nested job.
	defer func() { realm.current, realm.AsyncContext = outer, outerContext }()
	action()
	realm.recordStep(trace.Finished, job)
}

// RunNow runs action as a job that waits in no queue, such as the entry script.
func (realm *Realm) RunNow(queue trace.Queue, api string, action func()) {
	job := realm.NewJob(queue, api)
	realm.Enqueue(job)
	realm.Run(job, action)
}

// EnqueueMicrotask puts a job at the back of the microtask queue.
func (realm *Realm) EnqueueMicrotask(job *Job, action func()) {
	job.action = action
	realm.Enqueue(job)
	realm.microtasks.Push(job)
}

// NextMicrotask returns the microtask that would run next, or nil.
func (realm *Realm) NextMicrotask() *Job {
	if realm.microtasks.Len() == 0 {
		return nil
	}
	return realm.microtasks.Front()
}

// RunMicrotasks drains the microtask queue, unless it is being drained already.
func (realm *Realm) RunMicrotasks() {
	if realm.draining {
		return
	}
	realm.draining = true
	for realm.microtasks.Len() > 0 {
		job := realm.microtasks.Pop()
		action := job.action
		job.action = nil
		realm.Run(job, action)
	}
	realm.draining = false
}

// NextTurn starts a turn of the loop.
func (realm *Realm) NextTurn() {
	realm.turn++
	realm.chargeTurn()
}

// Enter moves the loop to a phase.
func (realm *Realm) Enter(phase trace.Phase) {
	realm.phase = phase
	realm.recordStep(trace.Entered, nil)
}

func (realm *Realm) recordStep(kind trace.StepKind, job *Job) {
	order := &realm.outcome.Order
	if realm.Request.Detail != trace.Steps || order.StepsCut {
		return
	}
	if len(order.Steps) == trace.MaxSteps {
		order.StepsCut = true
		return
	}
	step := trace.Step{Kind: kind, Job: job.ID(), Time: Milliseconds(realm.Clock.Now()), Turn: realm.turn, Phase: realm.phase}
	if kind == trace.Logged {
		step.Log = len(order.Logs) - 1
	}
	if kind == trace.Waiting || kind == trace.Queued || kind == trace.Cancelled || kind == trace.Logged {
		step.Stack = realm.stack()
	}
	order.Steps = append(order.Steps, step)
}

// recordedJobs returns the jobs that a log or step refers to, and those that led to them.
func (realm *Realm) recordedJobs() []trace.Job {
	if len(realm.records) == 0 {
		return nil
	}
	var wanted []int
	for _, log := range realm.outcome.Order.Logs {
		wanted = append(wanted, log.Job)
	}
	for _, step := range realm.outcome.Order.Steps {
		wanted = append(wanted, step.Job)
	}
	keep := make([]bool, len(realm.records)+1)
	for len(wanted) > 0 {
		id := wanted[len(wanted)-1]
		wanted = wanted[:len(wanted)-1]
		if id != 0 && !keep[id] {
			keep[id] = true
			record := realm.records[id-1]
			wanted = append(wanted, record.Creator, record.Trigger, record.Follows)
		}
	}
	var jobs []trace.Job
	for _, record := range realm.records {
		if keep[record.ID] {
			jobs = append(jobs, *record)
		}
	}
	return jobs
}
