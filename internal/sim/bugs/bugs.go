// Package bugs looks for async bugs in one function by running it: alone, with one failure, and
// twice at once. Each kind has a file, and each bug is something that a run showed. In doubt it
// keeps silent.
package bugs

import (
	"cmp"
	"slices"
	"strings"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// Subject is a function, with the runs that cover its branches.
type Subject struct {
	Entry    *unknown.Entry
	Siblings []*unknown.Entry
	// Paths were run with a history. The one that gets furthest comes first.
	Paths       []*unknown.Record
	Model       trace.Model
	IsComponent bool
	Run         func(unknown.Plan) *unknown.Record
}

// How many of a function's paths, failures and awaits the costlier scenarios are tried on.
const (
	overlappedPaths = 4
	maxFailures     = 10
	maxLead         = 3
)

// maxWork, in steps, ends the hunt in a function whose every run is long, so that it costs the others nothing.
const maxWork = 4_000_000

type hunt struct {
	Subject
	records map[string]*unknown.Record
	found   []trace.Bug
	work    int
}

// Find returns the bugs of a function.
func Find(subject Subject) []trace.Bug {
	hunt := &hunt{Subject: subject, records: map[string]*unknown.Record{}}
	hunt.Paths = slices.DeleteFunc(slices.Clone(subject.Paths), func(path *unknown.Record) bool { return !isUsable(path) })
	for _, kind := range []func(){
		hunt.usedBeforeSettled, hunt.escapesTry, hunt.rejectionBeforeAwait, hunt.notWaitedFor, hunt.earlyRead, hunt.listenerTooLate,
		hunt.tooLateForEvent, hunt.completedTwice, hunt.sometimesSynchronous, hunt.neverSettles, hunt.cleanupRacesStart,
		hunt.checkThenAct, hunt.lostUpdate, hunt.staleResponse,
	} {
		if hunt.work < maxWork {
			kind()
		}
	}
	return hunt.found
}

// isUsable leaves out a run that made no call, and one that grew so long that comparing its effects would take seconds.
func isUsable(path *unknown.Record) bool {
	const maxEffects = 5000
	return len(path.Calls) > 0 && len(path.History) <= maxEffects
}

// Deduplicate keeps one bug for each line, which several functions may lead to.
func Deduplicate(functions []trace.Function) {
	seen := map[int]bool{}
	for index := range functions {
		functions[index].Bugs = slices.DeleteFunc(functions[index].Bugs, func(bug trace.Bug) bool {
			isSeen := seen[bug.Span.Start.Line]
			seen[bug.Span.Start.Line] = true
			return isSeen
		})
	}
}

// vary runs a path again with a change of plan. Several kinds look at the same run.
func (hunt *hunt) vary(path *unknown.Record, change func(*unknown.Plan)) *unknown.Record {
	plan := path.Plan
	change(&plan)
	return hunt.run(plan)
}

func (hunt *hunt) run(plan unknown.Plan) *unknown.Record {
	key := plan.Key()
	if hunt.records[key] == nil {
		hunt.records[key] = hunt.Run(plan)
		hunt.work += hunt.records[key].Outcome.Work
	}
	return hunt.records[key]
}

// failures runs the function once for each operation that can fail.
func (hunt *hunt) failures() []*unknown.Record { return hunt.failuresOf(hunt.Paths...) }

func (hunt *hunt) failuresOf(paths ...*unknown.Record) (records []*unknown.Record) {
	for _, plan := range failingPlans(paths...) {
		if record := hunt.run(plan); len(record.Calls) > 0 && record.Calls[0].Failure != nil {
			records = append(records, record)
		}
	}
	return records
}

func failingPlans(paths ...*unknown.Record) []unknown.Plan {
	plans := unknown.Failures(paths)
	return plans[:min(len(plans), maxFailures)]
}

// calledBack runs the first path with its listeners called too. It gives nil if it has none.
func (hunt *hunt) calledBack() *unknown.Record {
	if len(hunt.Paths) == 0 || !hunt.Paths[0].MayCallBack {
		return nil
	}
	return hunt.vary(hunt.Paths[0], func(plan *unknown.Plan) { plan.CallsBack = true })
}

func (hunt *hunt) mayOverlap() bool {
	role := hunt.Entry.Role
	return (role == unknown.Overlaps || role == unknown.Reaction || role == unknown.Watcher) && !hunt.Entry.IsConstructor
}

// overlapping returns the paths on which two calls are worth making: those that wait, and then
// change something that both could reach.
func (hunt *hunt) overlapping(changes func(*unknown.Effect) bool) (paths []*unknown.Record) {
	if !hunt.mayOverlap() {
		return nil
	}
	covered := map[*probe.Probe]bool{}
	for _, path := range hunt.Paths {
		isNew := false
		for _, effect := range path.History {
			if effect.Task > path.History[0].Task && changes(effect) && !covered[effect.Probe] {
				covered[effect.Probe], isNew = true, true
			}
		}
		if isNew && len(paths) < overlappedPaths && !takesLock(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// overlaps runs two calls with the second made after each of the first one's first few answers.
func (hunt *hunt) overlaps(path *unknown.Record, scenario unknown.Scenario, sameArguments bool) (records []*unknown.Record) {
	for lead := range min(max(len(path.Operations), 1), maxLead) {
		record := hunt.vary(path, func(plan *unknown.Plan) { plan.Scenario, plan.SameArguments, plan.Lead = scenario, sameArguments, lead })
		if len(record.Calls) == 2 && !record.IsCut && !consultsRegistry(record) {
			records = append(records, record)
		}
	}
	return records
}

func (hunt *hunt) inSequence(path *unknown.Record, sameArguments bool) *unknown.Record {
	return hunt.vary(path, func(plan *unknown.Plan) { plan.Scenario, plan.SameArguments = unknown.InSequence, sameArguments })
}

func (hunt *hunt) report(kind trace.BugKind, record *unknown.Record, at *probe.Probe, reason trace.Reason, witness ...trace.WitnessStep) *trace.Bug {
	bug := trace.Bug{Kind: kind, Span: at.Locate(), Reason: reason, Witness: witness, Model: hunt.Model, Choices: record.Outcome.Order.Choices}
	isSameLine := func(other trace.Bug) bool { return other.Span.Start.Line == bug.Span.Start.Line }
	if bug.Span.IsZero() || slices.ContainsFunc(hunt.found, isSameLine) {
		return &bug
	}
	hunt.found = append(hunt.found, bug)
	return &hunt.found[len(hunt.found)-1]
}

func (hunt *hunt) has(kind trace.BugKind) bool {
	return slices.ContainsFunc(hunt.found, func(bug trace.Bug) bool { return bug.Kind == kind })
}

func step(at *probe.Probe, reason trace.Reason) trace.WitnessStep {
	return trace.WitnessStep{Span: at.Locate(), Reason: reason}
}

func (hunt *hunt) name() trace.Code { return trace.Code(cmp.Or(hunt.Entry.Name, "function")) }

// text is what a probe calls or touches.
func text(at *probe.Probe) trace.Code { return trace.Code(at.Text) }

// cellName is what an effect touches, without the method by which a collection is reached.
func cellName(effect *unknown.Effect) trace.Code {
	if at := effect.Probe; at.Kind == probe.Method && effect.Callee == nil {
		return trace.Code(strings.TrimSuffix(at.Text, "."+at.Name))
	}
	return text(effect.Probe)
}
