package sim

import (
	"maps"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/precedence"
	"loop-lsp/internal/trace"
)

// maxFlips bounds the runs that take the other side of a test.
const maxFlips = 8

const (
	seededRandom = "engine.seeded-random"
	startDate    = "engine.start-date"
)

// variedAssumptions are those for which each variant of an engine.Experiment has another value.
var variedAssumptions = []string{
	seededRandom, startDate, "web.seeded-crypto", "node.seeded-bytes", "web.other-site", "modules.setting",
	"node.no-arguments", "node.environment-is-empty", "node.system-is-linux",
}

// dateShifts differ from the start, and from each other, in the year, month, weekday and hour.
var dateShifts = [engine.Variants + 1]time.Duration{0, (26_999*24 + 23) * time.Hour, (548*24 + 13) * time.Hour, (4_124*24 + 7) * time.Hour}

// valueTrial finds the logs of a run that no other value would move.
//
// It runs the program with other values, extremes among them, and watches its tests. Where those
// values reach a test and yet it answers as before, some further value may turn it, so one more run
// takes its other side.
type valueTrial struct {
	first   *engine.Outcome
	assumed []trace.Assumption
	run     runner
	unmoved []bool
	// tests holds each as it was first seen, and isTurned marks those that have answered in two ways.
	tests    map[int64]*engine.Test
	isTurned map[int64]bool
	// open lists the tests to turn, with the experiment that reaches each.
	open []openTest
}

type openTest struct {
	site int64
	engine.Experiment
}

// tryOtherValues fills in Unmoved.
func tryOtherValues(result *trace.Result, first *engine.Outcome, run runner) {
	logs := len(first.Order.Logs)
	isVaried := func(assumption trace.Assumption) bool {
		return slices.Contains(variedAssumptions, assumption.Reason.Code)
	}
	from := firstAssumed(&result.Orders[0], func(trace.Assumption) bool { return true })
	until := firstAssumed(&result.Orders[0], func(assumption trace.Assumption) bool { return !isVaried(assumption) })
	if from == until || first.Work > maxRepeatedWork {
		return
	}
	test := &valueTrial{first: first, assumed: result.Orders[0].Assumptions, run: run, unmoved: slices.Repeat([]bool{true}, logs), tests: map[int64]*engine.Test{}, isTurned: map[int64]bool{}}
	test.doubtFrom(until)
	test.vary()
	result.Orders[0].Unmoved = test.unmoved
	for index := 1; index < len(result.Orders); index++ {
		order := &result.Orders[index]
		count := firstAssumed(order, func(assumption trace.Assumption) bool { return !isVaried(assumption) })
		if moved := slices.Index(test.unmoved, false); moved >= 0 || !haveSameCalls(order, &first.Order) {
			count = min(count, commonCalls(order, &first.Order))
			if moved >= 0 {
				count = min(count, moved)
			}
		}
		order.Unmoved = slices.Repeat([]bool{true}, count)
	}
}

// firstAssumed counts the logs before the first assumption that passes a test.
func firstAssumed(order *trace.Order, passes func(trace.Assumption) bool) int {
	count := len(order.Logs)
	for _, assumption := range order.Assumptions {
		if passes(assumption) {
			count = min(count, assumption.FromLog)
		}
	}
	return count
}

// commonCalls counts the first logs that two orders print from the same calls.
func commonCalls(this, that *trace.Order) (count int) {
	for count < min(len(this.Logs), len(that.Logs)) && this.Logs[count].Span == that.Logs[count].Span {
		count++
	}
	return count
}

func countsByCall(order *trace.Order) map[trace.Span]int {
	counts := map[trace.Span]int{}
	for _, log := range order.Logs {
		counts[log.Span]++
	}
	return counts
}

func haveSameCalls(this, that *trace.Order) bool {
	return maps.Equal(countsByCall(this), countsByCall(that))
}

func (test *valueTrial) assumes(code string) bool {
	return slices.ContainsFunc(test.assumed, func(assumption trace.Assumption) bool { return assumption.Reason.Code == code })
}

func (test *valueTrial) doubtFrom(log int) { clear(test.unmoved[min(log, len(test.unmoved)):]) }

func (test *valueTrial) hasUnmovedFrom(log int) bool {
	return slices.Contains(test.unmoved[min(log, len(test.unmoved)):], true)
}

func (test *valueTrial) experiment(variant int) engine.Experiment {
	experiment := engine.Experiment{WatchesTests: true, Variant: variant}
	if test.assumes(startDate) {
		experiment.DateShift = dateShifts[variant]
	}
	return experiment
}

func (test *valueTrial) vary() {
	isOnlyRandom := !slices.ContainsFunc(test.assumed, func(assumption trace.Assumption) bool { return assumption.Reason.Code != seededRandom })
	experiments := []engine.Experiment{test.experiment(1)}
	others := []*engine.Outcome{test.try(experiments[0])}
	switch conduct := others[0].Conduct; {
	case conduct.IsPartial && !isOnlyRandom:
		// Extremes tell what a package makes of a random number, but not of an argument or an answer.
		test.doubtFrom(0)
		return
	case len(conduct.Tests)+len(conduct.Delays) == 0 && !test.assumes(seededRandom):
		return
	}
	usual := test.try(test.experiment(0))
	test.tests = maps.Clone(usual.Conduct.Tests)
	for variant := 2; variant <= engine.Variants && (variant == 2 || test.assumes(seededRandom) || test.assumes(startDate)); variant++ {
		experiments = append(experiments, test.experiment(variant))
		others = append(others, test.try(test.experiment(variant)))
	}
	varied := map[uint64]bool{}
	learn := func(experiment engine.Experiment, outcome *engine.Outcome) {
		test.learnTests(experiment, outcome)
		for timer, delay := range outcome.Conduct.Delays {
			if known, isKnown := usual.Conduct.Delays[timer]; isKnown && known != delay {
				varied[timer] = true
			}
		}
	}
	for index, outcome := range others {
		learn(experiments[index], outcome)
	}
	for flips := 0; len(test.open) > 0; {
		next := test.open[0]
		switch known := test.tests[next.site]; {
		case test.isTurned[next.site] || !test.hasUnmovedFrom(known.Logs):
		case !known.CanFlip || flips == maxFlips:
			test.doubtFrom(known.Logs)
		default:
			flips++
			next.Flipped = append(slices.Clone(next.Flipped), next.site)
			test.isTurned[next.site] = true
			learn(next.Experiment, test.try(next.Experiment))
		}
		test.open = test.open[1:]
	}
	// The extremes of a random number take one timer past all that it can pass. Several can meet anywhere.
	if len(varied) > 1 || len(varied) == 1 && !isOnlyRandom {
		test.doubtUnorderedTasks()
	}
}

// try runs an experiment, and notes the logs that it moves.
func (test *valueTrial) try(experiment engine.Experiment) *engine.Outcome {
	outcome := test.run(engine.Options{Experiment: &experiment})
	usual, other := &test.first.Order, &outcome.Order
	counts, otherCounts := countsByCall(usual), countsByCall(other)
	areEndless := usual.End == trace.Limit && other.End == trace.Limit && 2*len(other.Logs) > len(usual.Logs)
	for index, log := range usual.Logs {
		if index >= len(other.Logs) && !areEndless || index < len(other.Logs) && other.Logs[index].Span != log.Span || counts[log.Span] != otherCounts[log.Span] && !areEndless {
			test.unmoved[index] = false
		}
	}
	return outcome
}

func (test *valueTrial) learnTests(experiment engine.Experiment, outcome *engine.Outcome) {
	for _, site := range slices.Sorted(maps.Keys(outcome.Conduct.Tests)) {
		seen, known := outcome.Conduct.Tests[site], test.tests[site]
		switch {
		case known == nil:
			test.tests[site] = seen
			test.open = append(test.open, openTest{site, experiment})
		case seen.Answers != known.Answers && seen.Passages == known.Passages:
			test.isTurned[site] = true
		case seen.Operands != known.Operands:
			test.open = append(test.open, openTest{site, experiment})
		}
	}
}

// doubtUnorderedTasks doubts each log that other delays could put elsewhere.
func (test *valueTrial) doubtUnorderedTasks() {
	logs := test.first.Order.Logs
	var untimed *precedence.Order
	if course := test.first.Course; course != nil {
		if untimed = precedence.Of(course, precedence.AnyTiming); untimed != nil && len(course.Needs)+len(conflictsAmong(course, untimed.Unordered)) == 0 {
			ahead, behind := untimed.Ranges(len(logs))
			for index := range logs {
				test.unmoved[index] = test.unmoved[index] && ahead[index]+behind[index] == 0
			}
			return
		}
	}
	if later := slices.IndexFunc(logs, func(log trace.Log) bool { return log.Queue != trace.Script }); later >= 0 {
		test.doubtFrom(later)
	}
}
