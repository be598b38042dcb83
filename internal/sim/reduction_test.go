package sim_test

import (
	"flag"
	"fmt"
	"path"
	"slices"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var (
	reductions    = flag.Uint64("reductions", 12, "how many random programs of each kind to compare with brute force")
	reductionSeed = flag.Uint64("reduction-seed", 0, "the seed of the first of them")
)

func TestRangesHoldEveryOrderOfBruteForce(t *testing.T) {
	const runs = 100
	cache := analysis.NewCache()
	for _, kind := range []struct {
		name    string
		model   trace.Model
		grammar generate.Grammar
	}{
		{"concurrent", model.Browser, generate.Concurrent}, {"concurrent", model.Node, generate.ConcurrentInNode(false)},
		{"concurrent", model.Node10, generate.ConcurrentInNode(true)}, {"timers", model.Node, generate.Timers}, {"timers", model.Node10, generate.Timers},
		{"workers", model.Browser, generate.Workers}, {"workers", model.Node, generate.Workers}, {"workers", model.Node10, generate.Workers},
	} {
		var reduced, calls, exact int
		for seed := *reductionSeed; seed < *reductionSeed+*reductions; seed++ {
			request, err := simtest.Request(simtest.Write(t, "main.js", kind.grammar.Program(seed)), kind.model)
			if err != nil {
				t.Fatal(err)
			}
			all, ranges, hasOneOutput := sim.BruteForce(request, cache.Loader(project.FindRoot(request.Path, path.Dir(request.Path))), runs)
			if ranges == nil {
				continue
			}
			reduced++
			orders := slices.DeleteFunc(all.Orders, hasTwoStalls)
			if fault := checkRanges(ranges, orders, hasOneOutput); fault != "" {
				t.Errorf("%s, %s, seed %d: %s\n%s", kind.name, kind.model, seed, fault, request.Text)
			}
			for call, claimed := range claimedExtents(ranges) {
				if all.Exhaustive {
					if calls++; claimed == foundExtent(orders, call) {
						exact++
					}
				}
			}
		}
		t.Logf("%s, %s: %d of %d programs have ranges; where brute force finished, %d of %d are exact", kind.name, kind.model, reduced, *reductions, exact, calls)
		if reduced < int(*reductions)/5 {
			t.Errorf("%s, %s: only %d programs have ranges", kind.name, kind.model, reduced)
		}
	}
}

func hasTwoStalls(order trace.Order) bool {
	return len(slices.DeleteFunc(slices.Clone(order.Races), func(race trace.Race) bool { return !race.Rare })) > 1
}

func claimedExtents(ranges []trace.Range) map[trace.Span][2]int {
	extents := map[trace.Span][2]int{}
	for _, each := range ranges {
		known, isKnown := extents[each.Call]
		if !isKnown {
			known[0] = each.First
		}
		extents[each.Call] = [2]int{min(known[0], each.First), max(known[1], each.Last)}
	}
	return extents
}

func foundExtent(orders []trace.Order, call trace.Span) (extent [2]int) {
	for _, order := range orders {
		for index, log := range order.Logs {
			if log.Span == call && extent[0] == 0 {
				extent = [2]int{index + 1, index + 1}
			} else if log.Span == call {
				extent = [2]int{min(extent[0], index+1), max(extent[1], index+1)}
			}
		}
	}
	return extent
}

// checkRanges gives each log of each order a range of its own, the one that ends soonest first.
func checkRanges(ranges []trace.Range, orders []trace.Order, hasOneOutput bool) string {
	if hasOneOutput && len(orders) > 1 {
		return fmt.Sprintf("it is said to have one output, but also prints %v", simtest.Printed(orders[1]))
	}
	for _, order := range orders {
		free := slices.SortedStableFunc(slices.Values(ranges), func(left, right trace.Range) int { return left.Last - right.Last })
		for index, log := range order.Logs {
			taken := slices.IndexFunc(free, func(each trace.Range) bool {
				return each.Call == log.Span && each.First <= index+1 && index+1 <= each.Last
			})
			if taken < 0 {
				return fmt.Sprintf("no range holds #%d of %v, after %v; usually %v", index+1, simtest.Printed(order), order.Races, simtest.Printed(orders[0]))
			}
			free = slices.Delete(free, taken, taken+1)
		}
		if len(free) > 0 || order.End != trace.Done {
			return fmt.Sprintf("%v lacks a log or ends as %s", simtest.Printed(order), order.End)
		}
	}
	return ""
}
