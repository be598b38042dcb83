package engine

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"
	"time"

	"loop-lsp/internal/trace"
)

// Threads is a realm's part in running beside others, as a worker does.
//
// Each thread has its own runtime, loop and clock. They share the record, the budget and the choices,
// and take turns as coroutines: before a thread does what another could notice, every thread whose
// clock is behind catches up. The engine proposes the races itself, between logs of different threads
// and between a message and the tasks of its receiver, so a host only has to deliver.
type Threads struct {
	realm *Realm
	// group is nil until there is a second thread.
	group  *threadGroup
	number int
	// resume, suspend and stop are those of the coroutine. The main thread has none, and runs the others.
	resume  func() (struct{}, bool)
	suspend func(struct{}) bool
	stop    func()

	isOver, awaitsMail bool
	// wakeAt is when a blocked thread goes on by itself.
	wakeAt  time.Duration
	mailbox []letter
	// lastTask and lastMail are what the next of the other kind could overtake.
	lastTask, lastMail happening
}

type threadGroup struct {
	// members starts with the main thread.
	members []*Threads
	lastLog happening
	waiters []*waiter
}

// happening is something that a thread did, and when.
type happening struct {
	thread *Threads
	job    *Job
	at     Instant
}

type letter struct {
	happening
	deliver func()
}

const (
	never      = time.Duration(math.MaxInt64)
	maxThreads = 32
)

// postageCost is how long a message takes to reach another thread.
var postageCost = Cost{30 * time.Microsecond, time.Millisecond}

// threadExit unwinds one thread, as stopSignal does the run.
type threadExit struct{}

// Start makes a thread, whose host starts to run once the start-up is over. The thread ends when that returns.
func (threads *Threads) Start(startUp Cost, newHost func(*Realm) Host) *Realm {
	threads.realm.Stretches.Abandon()
	parent := threads.realm
	if threads.group == nil {
		threads.group = &threadGroup{members: []*Threads{threads}}
	}
	group := threads.group
	if len(group.members) == maxThreads {
		parent.Budget.stopAtLimit(trace.TooMuchMemory, trace.Because("limit.threads", trace.With{"count": trace.Count(maxThreads)}))
	}
	parent.Budget.CountWork(stepsPerRealm)
	child := newRealm(parent.Request.Model, parent.shared)
	child.serve(parent.Request, parent.Loader)
	child.Clock.jumpTo(parent.Clock.expectExactly(startUp))
	thread := &child.Threads
	thread.group, thread.number = group, len(group.members)
	thread.resume, thread.stop = iter.Pull(func(suspend func(struct{}) bool) {
		defer func() {
			thread.isOver = true
			if problem := recover(); problem != nil && problem != (threadExit{}) {
				panic(problem)
			}
		}()
		thread.suspend = suspend
		child.runHost(newHost)
	})
	group.members = append(group.members, thread)
	return child
}

// IsMain reports whether this is the thread that runs the entry file.
func (threads *Threads) IsMain() bool { return threads.number == 0 }

// IsOver reports whether the thread has ended.
func (threads *Threads) IsOver() bool { return threads.isOver }

// Terminate ends a thread other than the main one. It does not return if that is the running thread.
func (threads *Threads) Terminate() {
	running := &threads.realm.Record.realm.Threads
	if running == threads {
		panic(threadExit{})
	}
	running.catchUp()
	threads.isOver = true
}

func (threads *Threads) stopAll() {
	if threads.group != nil {
		for _, member := range threads.group.members[1:] {
			member.stop()
		}
	}
}

// Send has another thread call deliver, from its TakeMail or AwaitMail. What one thread sends to
// another arrives in order. deliver should queue a task, and runs no code of the user's.
func (threads *Threads) Send(to *Realm, deliver func()) {
	threads.catchUp()
	sent := letter{happening{threads, threads.realm.Jobs.current, threads.realm.Clock.expectExactly(postageCost)}, deliver}
	receiver := &to.Threads
	for _, earlier := range receiver.mailbox {
		if earlier.thread == threads && earlier.at.At > sent.at.At {
			sent.at = earlier.at
		}
	}
	if !receiver.isOver {
		place := sort.Search(len(receiver.mailbox), func(index int) bool { return receiver.mailbox[index].at.At > sent.at.At })
		receiver.mailbox = slices.Insert(receiver.mailbox, place, sent)
	}
}

// TakeMail delivers what has arrived by now, and reports whether anything had.
func (threads *Threads) TakeMail() (hasAny bool) {
	threads.catchUp()
	for len(threads.mailbox) > 0 && threads.mailbox[0].at.At <= threads.realm.Clock.Now() {
		arrived := threads.mailbox[0]
		threads.mailbox, hasAny = threads.mailbox[1:], true
		threads.consider(threads.lastTask, arrived.happening)
		if arrived.thread != threads.lastMail.thread {
			threads.consider(threads.lastMail, arrived.happening)
		}
		threads.lastMail = arrived.happening
		arrived.deliver()
	}
	return hasAny
}

// AwaitMail is an idle loop waiting for mail, which it then delivers. It reports false, and leaves the
// clock as it is, if none comes before the deadline. With no deadline, that happens only in the main
// thread, once all the others are idle too.
func (threads *Threads) AwaitMail(deadline *Instant) bool {
	if threads.group == nil {
		return false
	}
	until := never
	if deadline != nil {
		until = deadline.At
	}
	threads.awaitsMail = true
	threads.block(until)
	threads.awaitsMail = false
	if len(threads.mailbox) > 0 && threads.mailbox[0].at.At <= until {
		threads.realm.Clock.SleepUntil(threads.mailbox[0].at)
	}
	return threads.TakeMail()
}

// due is when the thread next has something to do.
func (threads *Threads) due() time.Duration {
	due := threads.wakeAt
	if threads.awaitsMail && len(threads.mailbox) > 0 {
		due = min(due, threads.mailbox[0].at.At)
	}
	if threads.isOver {
		return never
	}
	return max(due, threads.realm.Clock.now)
}

// catchUp lets the threads that are behind this one run.
func (threads *Threads) catchUp() {
	if threads.group != nil {
		threads.block(0)
	}
}

// block runs other threads until this one is the first that is due.
func (threads *Threads) block(until time.Duration) {
	realm := threads.realm
	realm.Clock.Now()
	threads.wakeAt = until
	for {
		first := slices.MinFunc(threads.group.members, func(left, right *Threads) int { return cmp.Compare(left.due(), right.due()) })
		if first == threads {
			break
		}
		if threads.IsMain() {
			first.realm.becomeRunning()
			first.resume()
		} else if !threads.suspend(struct{}{}) {
			panic(threadExit{})
		}
	}
	threads.wakeAt = 0
	realm.becomeRunning()
}

// consider tells the engine that what came first might have come second.
func (threads *Threads) consider(first, second happening) {
	if first.thread != nil {
		const margin = time.Microsecond
		threads.realm.Choices.CouldBeLate(first.at, second.at, second.at.At-first.at.At+margin,
			Rivalry{Kind: trace.Completion, First: second.job, Second: first.job})
	}
}

func (threads *Threads) noteTask(job *Job) {
	if threads.group != nil {
		threads.lastTask = happening{threads, job, threads.realm.Clock.readExactly()}
		threads.consider(threads.lastMail, threads.lastTask)
	}
}

// orderLog waits for a log's turn.
func (threads *Threads) orderLog() {
	group, realm := threads.group, threads.realm
	if group == nil {
		return
	}
	log := happening{threads, realm.Jobs.current, realm.Clock.readExactly()}
	threads.catchUp()
	if group.lastLog.thread != threads {
		threads.consider(group.lastLog, log)
	}
	group.lastLog = log
	realm.Record.outcome.Schedule = mix(realm.Record.outcome.Schedule, uint64(threads.number))
}
