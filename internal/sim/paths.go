package sim

import (
	"cmp"
	"maps"
	"slices"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// How many paths, and how many failures, are tried for one function.
const (
	maxPaths      = 24
	maxFailures   = 12
	maxConditions = 12
	// maxSearchWork, in steps, ends the search of a function whose every run is long.
	maxSearchWork = 3_000_000
	maxOrdersWork = 2 * maxWork
)

// search runs a function, each time changing one outcome of a run before, until each of its
// conditions has gone both ways or isEnough says so. If mayFail is set, the first path's operations
// fail too. It returns the runs with the one that gets furthest first, and those with a failure last.
func (survey *survey) search(plan unknown.Plan, mayFail bool, isEnough func([]*unknown.Record) bool) (trace.Model, []*unknown.Record) {
	type outcome struct {
		id    uint32
		holds bool
	}
	model, first := survey.lead(plan)
	paths, tried, failed := []*unknown.Record{first}, map[outcome]bool{}, map[uint32]bool{}
	work := first.Outcome.Work
	try := func(plan unknown.Plan) {
		if work < maxSearchWork && !isEnough(paths) {
			paths = append(paths, survey.run(model, plan, trace.Orders, nil, 0))
			work += paths[len(paths)-1].Outcome.Work
		}
	}
	for index := 0; index < len(paths); index++ {
		path := paths[index]
		survey.add(path)
		for _, decision := range path.Decisions {
			tried[outcome{decision.Probe.ID, decision.Outcome}] = true
		}
		for _, failure := range unknown.Failures(paths[index : index+1]) {
			if mayFail && path.Plan.Failing == 0 && !failed[failure.Failing] && len(failed) < maxFailures {
				failed[failure.Failing] = true
				try(failure)
			}
		}
		for _, decision := range path.Decisions {
			other := outcome{decision.Probe.ID, !decision.Outcome}
			if !tried[other] && !decision.Probe.IsMinor && len(paths)-len(failed) < maxPaths {
				tried[other] = true
				try(path.Plan.With(other.id, other.holds))
			}
		}
	}
	slices.SortStableFunc(paths, func(left, right *unknown.Record) int {
		return cmp.Or(cmp.Compare(min(left.Plan.Failing, 1), min(right.Plan.Failing, 1)), progress(right)-progress(left))
	})
	return model, paths
}

func never([]*unknown.Record) bool { return false }

// hasShownAll reports whether one of some runs ends well, and they have passed every console call and
// every function inside their entry, but for those that are entries of their own.
func hasShownAll(paths []*unknown.Record) bool {
	own, table := paths[0].Plan.Entry.Function, paths[0].Table
	if !slices.ContainsFunc(paths, endsWell) {
		return false
	}
	printed, handed, entered := map[trace.Span]bool{}, map[*probe.Function]bool{}, map[*probe.Function]bool{}
	for _, path := range paths {
		maps.Copy(entered, path.Entered)
		for _, found := range path.Found {
			handed[found.Function] = true
		}
		for _, log := range path.Outcome.Order.Logs {
			if own.Locate().Contains(log.Span.Start) {
				printed[log.Span] = true
			}
		}
	}
	logs := own.Logs
	for _, inner := range table.Functions {
		switch {
		case inner == own || !own.Contains(inner):
		case handed[inner.Parent] && inner.Parent != own:
			handed[inner] = true
		case handed[inner]:
			logs -= inner.Logs
		case !entered[inner] && (inner.HasCalls || inner.IsAsync):
			return false
		}
	}
	return len(printed) >= logs
}

func endsWell(record *unknown.Record) bool {
	order := &record.Outcome.Order
	return order.End == trace.Done && !order.Exited && cameToAnEnd(record)
}

// progress says how far a run got. Any that ends well is ahead of all that do not.
func progress(record *unknown.Record) int {
	if endsWell(record) {
		return trace.MaxEvents + len(record.Outcome.Order.Events)
	}
	return len(record.Outcome.Order.Events)
}

// cameToAnEnd reports whether the call returned, or threw an error of its own making.
func cameToAnEnd(record *unknown.Record) bool {
	order := &record.Outcome.Order
	return len(record.Calls) > 0 && (record.Calls[0].IsFinished || order.Exited) && !record.Calls[0].HasCrashed &&
		(order.End == trace.Done || order.End == trace.Threw) && order.ForeignAPI == ""
}

func whyUnfinished(record *unknown.Record) trace.Ending {
	if ending := record.Outcome.Order.Ending; ending.End != trace.Done {
		return ending
	}
	return trace.Ending{End: trace.Unmodelled, Cause: trace.WaitsForPeople, Reason: trace.Because("condition.still-waits", nil)}
}

// isShown reports whether an event is of a kind that gets a hint by default.
func isShown(event trace.SiteEvent) bool {
	return event.Kind == trace.LogSite || event.Kind == trace.CallbackSite || event.Kind == trace.ResumptionSite
}

// call finds the paths of a function, and the orders of each that passes a site which none before it did.
func (survey *survey) call(entry *unknown.Entry) trace.Function {
	isEnough := hasShownAll
	if survey.wanted.Thorough {
		isEnough = never
	}
	lead, paths := survey.search(unknown.Plan{Entry: entry}, true, isEnough)
	covered, own := map[trace.Site]bool{}, entry.Function.Locate()
	var kept []*unknown.Record
	for _, path := range paths {
		isNew := len(kept) == 0
		for _, event := range path.Outcome.Order.Events {
			if !covered[event.Site] && (survey.wanted.Thorough || isShown(event) && own.Contains(event.Span.Start)) {
				covered[event.Site], isNew = true, true
			}
		}
		if isNew || survey.wanted.Call != "" && !slices.ContainsFunc(kept, func(other *unknown.Record) bool { return printAlike(path, other) }) {
			kept = append(kept, path)
		}
	}
	function := describeRuns(entry, paths)
	survey.ordersWork = 0
	for _, path := range kept {
		function.Paths = append(function.Paths, trace.Path{Conditions: conditionsOf(path), Results: survey.results(lead, path)})
	}
	return function
}

func printAlike(one, other *unknown.Record) bool {
	return slices.EqualFunc(one.Outcome.Order.Logs, other.Outcome.Order.Logs, func(left, right trace.Log) bool { return left.Span == right.Span })
}

// results gives a path's orders in each model. One that uses nothing of a host is the same in all.
func (survey *survey) results(lead trace.Model, path *unknown.Record) (results []trace.Result) {
	led := survey.orders(lead, path)
	hasPage := slices.ContainsFunc(survey.wanted.Models, trace.Model.RunsPages)
	for _, model := range survey.wanted.Models {
		isAsked := survey.wanted.Call != ""
		switch {
		case model != lead && !isAsked && model.Baseline != "":
		case !isAsked && path.UsesHost && path.UsesPage && hasPage && !model.RunsPages():
		case model == lead || !isAsked && !path.UsesHost:
			led.Model = model
			results = append(results, led)
		default:
			results = append(results, survey.orders(model, survey.run(model, path.Plan, trace.Orders, nil, 0)))
		}
	}
	return results
}

// orders explores the schedules of one path.
func (survey *survey) orders(model trace.Model, path *unknown.Record) trace.Result {
	first := path.Outcome
	search := newExploration(first, func(options engine.Options) *engine.Outcome {
		return survey.run(model, path.Plan, trace.Orders, options.Choices, options.ExploreFrom).Outcome
	})
	// The paths of a function share one budget, but each gets a few runs.
	search.limit.work = min(search.limit.work, max(maxOrdersWork-survey.ordersWork, fewCandidates*first.Work))
	result := search.result(model)
	survey.ordersWork += search.work
	// A call that did not print may well print on another path.
	result.ConsoleCalls, result.Reachable = nil, nil
	return result
}

func conditionsOf(path *unknown.Record) (conditions []trace.Condition) {
	for _, decision := range path.Decisions {
		isRepeated := slices.ContainsFunc(conditions, func(other trace.Condition) bool { return other.Span == decision.Probe.Locate() })
		if !decision.Probe.IsMinor && !decision.Probe.IsLoop && !isRepeated && len(conditions) < maxConditions {
			conditions = append(conditions, trace.Condition{Reason: decision.Says(), Span: decision.Probe.Locate(), Events: decision.Events})
		}
	}
	if len(path.Calls) > 0 && path.Calls[0].Failure != nil {
		failed := path.Calls[0].Failure.Probe
		reason := trace.Because("condition.fails", trace.With{"callee": trace.Code(failed.Text)})
		conditions = append(conditions, trace.Condition{Reason: reason, Span: failed.Locate(), Events: path.Calls[0].FailedAt})
	}
	slices.SortStableFunc(conditions, func(left, right trace.Condition) int { return cmp.Compare(left.Events, right.Events) })
	return conditions
}
