package engine

import "github.com/dop251/goja"

// Caller stands for the code around a module: it calls the module's functions once that has loaded,
// and answers what they ask of the outside. A run has one only if Options gives it.
type Caller interface {
	// Attach comes before the entry file is compiled, and Adopt sees that file's script.
	Attach(realm *Realm)
	Adopt(script *Script)
	// Idle comes after each task, once its ticks and microtasks have drained.
	Idle()
	BeforeMicrotask()
	// TrackRejection takes the place of the host's.
	TrackRejection(promise *Promise, handled bool)
}

// CallableHost is a host that lets a Caller in between its tasks.
type CallableHost interface {
	// Perform runs action as a task, and then drains ticks and microtasks.
	Perform(job *Job, action func())
	// IsBusy reports whether the loop has tasks of its own to come.
	IsBusy() bool
}

// Idle is how a host tells the caller, if there is one, that a task and its microtasks are over.
func (realm *Realm) Idle() {
	if realm.caller != nil && realm.Jobs.current == nil {
		realm.caller.Idle()
	}
}

func (realm *Realm) trackRejection(promise *Promise, handled bool) {
	if realm.caller != nil {
		realm.caller.TrackRejection(promise, handled)
	} else {
		realm.Host.TrackRejection(promise, handled)
	}
}

// Open is a choice whose options are known only when the run is over. It returns the point, and
// the option that this run takes there, counted from 1, or 0 for the usual one.
func (choices *Choices) Open() (point, option int) {
	point, option = choices.nextPoint()
	return point, max(-option, 0)
}

// Restart forgets what the run has shown so far, which was only a preparation.
func (record *Record) Restart() {
	order := &record.outcome.Order
	order.Logs, order.Events, order.Assumptions, order.Steps = nil, nil, nil, nil
	record.outcome.Alternatives, record.outcome.UnexploredFrom = nil, -1
}

// LogCount counts the logs so far.
func (record *Record) LogCount() int { return len(record.outcome.Order.Logs) }

// StartAsyncFunction is AsyncHook, for code that wraps it.
func (realm *Realm) StartAsyncFunction(call goja.FunctionCall) goja.Value {
	return realm.async.startFunction(call)
}
