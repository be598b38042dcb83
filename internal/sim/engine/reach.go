package engine

import (
	"slices"

	"loop-lsp/internal/trace"
)

// NoteOutsideInfluence records that the run read or waited for something which the world decides: stored
// data, the date, a signal. Another run could then reach code that this one did not.
func (record *Record) NoteOutsideInfluence() { record.isInfluenced = true }

// NoteExports records that other files can call into the entry file.
func (record *Record) NoteExports() { record.hasExports = true }

// listConsoleCalls fills in the console calls of the entry file, and those of which the run has shown
// that they print now or never.
func (record *Record) listConsoleCalls(outcome *Outcome) {
	realm := record.realm
	isClosed := !record.isInfluenced && len(outcome.Order.Assumptions) == 0 && !realm.Request.Component
	for _, loaded := range realm.Places.scripts {
		if loaded.Path != realm.Request.Path {
			continue
		}
		isOpenToCalls := record.hasExports || loaded.Module != nil && loaded.Module.HasExports
		loaded.listEntered(outcome, isClosed && !isOpenToCalls && len(outcome.Order.Logs) > 0)
		for _, call := range loaded.ConsoleCalls {
			outcome.ConsoleCalls = append(outcome.ConsoleCalls, call.Span)
			if isClosed && (call.Function == 0 || !isOpenToCalls) && loaded.isReachable(call.Function, map[int]bool{}) {
				outcome.Reachable = append(outcome.Reachable, call.Span)
			}
		}
	}
}

// listEntered says which functions ran. In a closed program, one that was handed over has had its chance.
func (loaded *loadedScript) listEntered(outcome *Outcome, isClosed bool) {
	if loaded.Probes != nil {
		return
	}
	outcome.IsSelfContained = true
	for index := 1; index < len(loaded.Marks) && outcome.IsSelfContained; index++ {
		isIdle := loaded.Marks[index].Kind == FunctionMark && !loaded.entered[index] && (!isClosed || !loaded.isReachable(index, map[int]bool{}))
		outcome.IsSelfContained = !isIdle || loaded.Locator.Mark(index) == nil
	}
	for index := 1; index < len(loaded.Marks) && !outcome.IsSelfContained; index++ {
		if loaded.entered[index] && loaded.Locator.Mark(index) != nil {
			outcome.Entered = append(outcome.Entered, loaded.Locator.Mark(index).Span)
		}
	}
}

// excuseComponent takes the blame off a script that threw for want of its props or its framework.
// A function that is called has unknowns for those, so its failure is its own.
func (record *Record) excuseComponent(order *trace.Order) {
	if realm := record.realm; realm.Request.Component && realm.caller == nil && order.End == trace.Threw && order.ForeignAPI == "" {
		reason := trace.Because("modules.component-stopped", trace.With{"error": order.Reason})
		order.Ending = trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: reason, Span: order.Span}
	}
}

// isReachable reports whether a function ran, or was handed to a call by one that could have.
func (loaded *loadedScript) isReachable(function int, seen map[int]bool) bool {
	if function == 0 || loaded.entered[function] {
		return true
	}
	if seen[function] {
		return false
	}
	seen[function] = true
	return slices.ContainsFunc(loaded.Marks[function].HandedOverIn, func(giver int) bool { return loaded.isReachable(giver, seen) })
}
