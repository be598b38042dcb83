package engine

import (
	"strings"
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

	id    int
	place *Place
	// identity is the same for the same job in runs that order their tasks differently.
	identity uint64
	children uint32
	// chain counts the ticks and microtasks that led to this one since the last task.
	chain        uint32
	delay        time.Duration
	action       func()
	asyncContext any
	strand       any
	// hasReturned is set while microtasks have run within the job, and it has called nothing since.
	hasReturned bool
	// called is the last function of the user's that the job itself called, if it is being recorded.
	called *Place
	// ask, ranIn, input and trigger are for Stretches, and conduct for Watch.
	ask            *Ask
	ranIn          int
	input, trigger touch
	conduct        uint64
	// record is kept only when the request asks for more than the logs.
	record *trace.Job
}

// Jobs makes, numbers and runs the jobs of a loop, and knows where that loop is.
type Jobs struct {
	realm *Realm
	// AsyncContext is the host's. A job runs with the value that it had when the job was made.
	AsyncContext any
	// Strand is the Caller's, and follows jobs in the same way.
	Strand any

	current  *Job
	lastTask int
	// lastMade is the identity of the newest job.
	lastMade uint64
	turn     int
	phase    trace.Phase
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// New makes a job that the user's current call asks for.
func (jobs *Jobs) New(queue trace.Queue, api string) *Job {
	return jobs.newAt(queue, api, jobs.realm.Places.here())
}

// NewAt makes a job that belongs to a place other than the current call, as a page's script does.
func (jobs *Jobs) NewAt(queue trace.Queue, api string, span trace.Span) *Job {
	return jobs.newAt(queue, api, &Place{Span: span})
}

// Repeat makes the next job for the same call, as for the next beat of an interval.
func (jobs *Jobs) Repeat(previous *Job) *Job {
	job := jobs.newChild(previous, previous.Queue, previous.API, previous.place)
	job.identity, job.asyncContext, job.strand = mix(previous.identity, 1<<40), previous.asyncContext, previous.strand
	jobs.lastMade = job.identity
	return job
}

func (jobs *Jobs) newAt(queue trace.Queue, api string, place *Place) *Job {
	return jobs.newChild(jobs.current, queue, api, place)
}

func (jobs *Jobs) newChild(creator *Job, queue trace.Queue, api string, place *Place) *Job {
	jobs.realm.Budget.countJob()
	job := &Job{Queue: queue, API: api, id: jobs.realm.Budget.jobs, place: place, asyncContext: jobs.AsyncContext, strand: jobs.Strand}
	if creator != nil {
		if queue == trace.Microtask {
			job.Context = creator.Context
		}
		creator.children++
		job.identity = mix(creator.identity, uint64(creator.children))
	} else {
		job.identity = mix(uint64(len(api)+jobs.realm.Threads.number<<16), uint64(place.span().Start.Line))
	}
	jobs.lastMade = job.identity
	if jobs.realm.Request.Detail != trace.Orders {
		job.record = &trace.Job{ID: job.id, Queue: queue, API: api, Span: place.span(), Creator: creator.ID(), Thread: jobs.realm.Threads.number}
		if places := &jobs.realm.Places; queue == trace.Microtask && (api == "then" || api == "catch" || api == "finally" || strings.HasPrefix(api, "Promise.")) {
			job.record.IsBuiltIn = places.isLibraryCalling()
			// The language itself calls then on a promise that it follows.
			if api == "then" && creator != nil && creator.API == trace.AdoptAPI && !job.record.IsBuiltIn && !places.IsUserCalling() {
				job.record.API = trace.ForwardAPI
			}
		}
		jobs.realm.Record.jobs = append(jobs.realm.Record.jobs, job.record)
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
func (job *Job) Span() trace.Span { return job.place.span() }

// SetDeadline records a timer's delay and when it falls due.
func (job *Job) SetDeadline(delay, due time.Duration) {
	job.delay = delay
	if job.record != nil {
		job.record.Delay, job.record.DueAt = Milliseconds(delay), Milliseconds(due)
	}
}

// SetNote records a few words on a rule that applied to the job.
func (job *Job) SetNote(note trace.Reason) {
	if job.record != nil {
		job.record.Note = note
	}
}

// Current returns the running job, or nil between jobs.
func (jobs *Jobs) Current() *Job { return jobs.current }

// Expect records that a job is on its way, but in no queue yet.
func (jobs *Jobs) Expect(job *Job) { jobs.realm.Record.step(trace.Waiting, job) }

// Enqueue records that a job has entered its queue.
func (jobs *Jobs) Enqueue(job *Job) {
	jobs.realm.Stretches.noteQueued(job)
	if jobs.current != nil {
		// What adopting a promise costs is not held against the program.
		if job.chain = jobs.current.chain; job.API != trace.AdoptAPI && job.API != trace.ForwardAPI {
			job.chain++
		}
	}
	if record := job.record; record != nil {
		jobs.realm.Record.sequence++
		record.QueuedIndex, record.QueuedAt = jobs.realm.Record.sequence, Milliseconds(jobs.realm.Clock.Now())
		if record.Trigger = jobs.current.ID(); record.Trigger == 0 {
			record.Trigger = record.Creator
		}
		jobs.realm.Record.step(trace.Queued, job)
	}
}

// NoteDue records that a job has become ready. Two runs in which that differs are both explored
// further, even if they then run their jobs in one order.
func (jobs *Jobs) NoteDue(job *Job) {
	jobs.realm.Record.outcome.Schedule = mix(jobs.realm.Record.outcome.Schedule, job.identity+uint64(jobs.turn))
}

// Cancel records that a queued job will not run.
func (jobs *Jobs) Cancel(job *Job) {
	jobs.realm.Stretches.Withdraw(job)
	jobs.realm.Record.step(trace.Cancelled, job)
}

// Run runs action as the job. Jobs may nest.
func (jobs *Jobs) Run(job *Job, action func()) {
	realm := jobs.realm
	isTask := job.Queue.IsTask()
	outer, outerContext, outerStrand := jobs.current, jobs.AsyncContext, jobs.Strand
	jobs.current, jobs.AsyncContext, jobs.Strand = job, job.asyncContext, job.strand
	realm.Stretches.noteStart(job, outer != nil)
	realm.Budget.chargeJob(job, isTask)
	if isTask {
		realm.Threads.noteTask(job)
		jobs.lastTask = job.id
		realm.Record.outcome.Schedule = mix(mix(realm.Record.outcome.Schedule, job.identity), uint64(jobs.turn))
	}
	if record := job.record; record != nil {
		jobs.realm.Record.sequence++
		record.RanIndex, record.RanAt = jobs.realm.Record.sequence, Milliseconds(realm.Clock.Now())
		record.Turn, record.Phase = jobs.turn, jobs.phase
		if !isTask {
			record.Follows = jobs.lastTask
		}
		realm.Record.step(trace.Started, job)
	}
	// An exception may pass through a nested job.
	defer func() { jobs.current, jobs.AsyncContext, jobs.Strand = outer, outerContext, outerStrand }()
	action()
	realm.Record.step(trace.Finished, job)
}

// RunNow runs action as a job that waits in no queue, such as the entry script.
func (jobs *Jobs) RunNow(queue trace.Queue, api string, action func()) {
	job := jobs.New(queue, api)
	jobs.Enqueue(job)
	jobs.Run(job, action)
}

// NextTurn starts a turn of the loop.
func (jobs *Jobs) NextTurn() {
	jobs.turn++
	jobs.realm.Budget.chargeTurn()
}

// Enter moves the loop to a phase.
func (jobs *Jobs) Enter(phase trace.Phase) {
	jobs.phase = phase
	jobs.realm.Record.step(trace.Entered, nil)
}
