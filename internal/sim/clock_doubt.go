package sim

import (
	"math"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// slowest is the machine on which everything takes the most that it can.
var slowest = engine.Machine{Pace: math.MaxInt32, Wake: time.Millisecond}

// doubtClock adds an assumption where a program that reads the clock prints something else on another
// day, or on a slower machine. The day is a later one, since the start lies in the past of every user.
func doubtClock(result *trace.Result, first *engine.Outcome, run runner) {
	if !first.ReadClock || first.Work > maxRepeatedWork {
		return
	}
	usual := &first.Order
	try := func(shift time.Duration, machine *engine.Machine) (*trace.Order, bool) {
		other := &run(engine.Options{Experiment: &engine.Experiment{DateShift: shift}, Machine: machine}).Order
		common := commonCalls(usual, other)
		if usual.End == trace.Limit && other.End == trace.Limit {
			return other, common < min(len(usual.Logs), len(other.Logs))
		}
		return other, common < max(len(usual.Logs), len(other.Logs))
	}
	// Most programs only measure time, so one run stands for both.
	if _, differs := try(dateShifts[1], &slowest); !differs {
		return
	}
	if other, differs := try(dateShifts[1], nil); differs {
		assumeFrom(result, other, trace.Assumption{Reason: trace.Because("engine.start-date", nil)})
	}
	// A slower machine also takes the other side of races, which are known already.
	other, differs := try(0, &slowest)
	if differs && usual.End != trace.Limit && !slices.ContainsFunc(result.Orders, func(found trace.Order) bool { return haveSameCalls(&found, other) }) {
		assumeFrom(result, other, trace.Assumption{Reason: trace.Because("engine.machine-speed", nil), SetsCounts: true})
	}
}

// assumeFrom has each order rest on an assumption from where it parts from another.
func assumeFrom(result *trace.Result, other *trace.Order, assumption trace.Assumption) {
	usual := &result.Orders[0]
	if parting := commonCalls(usual, other); parting < len(usual.Logs) {
		assumption.Span = usual.Logs[parting].Span
	}
	for index := range result.Orders {
		order := &result.Orders[index]
		assumption.FromLog = commonCalls(order, other)
		// A call that would print once more is in doubt itself.
		if assumption.FromLog < len(other.Logs) && assumption.SetsCounts {
			if own := slices.IndexFunc(order.Logs, func(log trace.Log) bool { return log.Span == other.Logs[assumption.FromLog].Span }); own >= 0 {
				assumption.FromLog = min(assumption.FromLog, own)
			}
		}
		if !slices.ContainsFunc(order.Assumptions, func(known trace.Assumption) bool { return known.Reason.Equal(assumption.Reason) }) {
			order.Assumptions = append(order.Assumptions, assumption)
		}
	}
	// The calls that did not print might, then.
	result.Reachable = nil
}
