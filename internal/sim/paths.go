package sim

import (
	"cmp"
	"slices"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// How many paths, and how many failures, are tried for one function.
const (
	maxPaths      = 24
	maxFailures   = 12
	maxConditions = 12
)

// search runs a function until each of its conditions has gone both ways, each time changing one
// outcome of a run before. It returns the runs with the one that gets furthest first.
func (survey *survey) search(entry *unknown.Entry, watches bool) (trace.Model, []*unknown.Record) {
	type outcome struct {
		id    uint32
		holds bool
	}
	model, first := survey.lead(unknown.Plan{Entry: entry, Watches: watches})
	paths, tried := []*unknown.Record{first}, map[outcome]bool{}
	for index := 0; index < len(paths); index++ {
		path := paths[index]
		survey.add(path)
		for _, decision := range path.Decisions {
			tried[outcome{decision.Probe.ID, decision.Outcome}] = true
		}
		for _, decision := range path.Decisions {
			// A loop has both outcomes in one run. Its other path is the one that skips it.
			other := outcome{decision.Probe.ID, !decision.Outcome}
			if !tried[other] && !decision.Probe.IsMinor && len(paths) < maxPaths {
				tried[other] = true
				paths = append(paths, survey.run(model, path.Plan.With(other.id, other.holds), trace.Orders, nil, 0))
			}
		}
	}
	slices.SortStableFunc(paths, func(left, right *unknown.Record) int { return progress(right) - progress(left) })
	return model, paths
}

// progress says how far a run got. Any that ends well is ahead of all that do not.
func progress(record *unknown.Record) int {
	const endsWell = 1 << 20
	order := &record.Outcome.Order
	if order.End == trace.Done && !order.Exited && cameToAnEnd(record) {
		return endsWell + len(order.Events)
	}
	return len(order.Events)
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
	lead, paths := survey.search(entry, false)
	covered, own := map[trace.Site]bool{}, entry.Function.Locate()
	logs := 0
	var kept []*unknown.Record
	consider := func(path *unknown.Record) {
		isNew := len(kept) == 0
		for _, event := range path.Outcome.Order.Events {
			if !covered[event.Site] && (survey.wanted.Thorough || isShown(event) && own.Contains(event.Span.Start)) {
				covered[event.Site], isNew = true, true
				if event.Kind == trace.LogSite {
					logs++
				}
			}
		}
		if isNew || survey.wanted.Thorough && !slices.ContainsFunc(kept, func(other *unknown.Record) bool { return printAlike(path, other) }) {
			kept = append(kept, path)
		}
	}
	for _, path := range paths {
		consider(path)
	}
	failing := unknown.Failures(paths)
	for _, plan := range failing[:min(len(failing), maxFailures)] {
		// What a failure can add by default is a log in a `catch`.
		if survey.wanted.Thorough || logs < entry.Function.Logs {
			path := survey.run(lead, plan, trace.Orders, nil, 0)
			survey.add(path)
			paths = append(paths, path)
			consider(path)
		}
	}
	function := describeRuns(entry, paths)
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
	result := resultOf(model, first, func(choices []trace.Choice, from int) *engine.Outcome {
		return survey.run(model, path.Plan, trace.Orders, choices, from).Outcome
	})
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
		conditions = append(conditions, trace.Condition{Reason: reason, Span: failed.Locate(), Events: path.Calls[0].FailedAt, IsFailure: true})
	}
	slices.SortStableFunc(conditions, func(left, right trace.Condition) int { return cmp.Compare(left.Events, right.Events) })
	return conditions
}
