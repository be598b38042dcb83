package precedence

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"loop-lsp/internal/sim/engine"
)

// times bounds when each stretch falls due and begins.
//
// The stretches form a tree by which asked for which. Two times can differ only by what lies on their
// own branches, so each is kept as a sum from the root, and a comparison takes off the part that they
// share. What any task can be held up by, other tasks and one stall, is added once at the end.
type times struct {
	course *engine.Course
	isRare bool
	nodes  []node
	effort *int
	// hasEarlyTimer is set when a timer was set before the first log.
	hasEarlyTimer bool
}

type node struct {
	engine.Ask
	// asked is the latest time at which it is asked for, and due the bounds of when it may run.
	asked      time.Duration
	due        engine.Cost
	start, end time.Duration
	// work sums what the stretches on its branch take, and busy what all take that could come before it.
	work, busy time.Duration
	// The heir is the child with most descendants. Heirs form chains, which a walk to the root crosses
	// in one step each, and chain is the stretch at the top of this one's.
	chain, heir int
	// arrivals counts those on its branch.
	arrivals int
	// isOnTick is set where the earliest time is a whole tick, and hasPrinted where its branch logged before it.
	isOnTick, hasPrinted bool
}

func newTimes(course *engine.Course, isRare bool, effort *int) *times {
	times := &times{course: course, isRare: isRare, nodes: make([]node, len(course.Stretches)), effort: effort}
	times.nodes[0] = node{Ask: course.Stretches[0].Ask, end: course.Stretches[0].Took.Most}
	for index := 1; index < len(times.nodes); index++ {
		times.add(index)
	}
	times.linkChains()
	times.addBusyTime()
	return times
}

func (times *times) add(index int) {
	stretch, own, tick := &times.course.Stretches[index], &times.nodes[index], times.course.Granule
	own.Ask, own.chain = stretch.Ask, index
	if stretch.Kind == engine.ForAll {
		times.hangJoin(own, append([]int{stretch.Parent}, stretch.Inputs...))
	}
	parent := &times.nodes[own.Parent]
	if own.Repeats {
		own.Offset.Least = 0
	}
	own.asked = parent.start + own.Offset.Most
	own.due = engine.Cost{Least: parent.due.Least + own.Offset.Least + own.Least, Most: own.asked + own.Most}
	own.start, own.arrivals = max(own.due.Most, parent.end), own.arrivals+parent.arrivals
	switch own.Kind {
	case engine.ForDeadline:
		// A deadline counts from a reading that is rounded down.
		if own.isOnTick = true; parent.isOnTick {
			own.due.Least = parent.due.Least + own.Offset.Least.Truncate(tick) + own.Least
		} else {
			own.due.Least -= tick
		}
		if own.start += times.course.Wake; times.isRare {
			own.start += tick
		}
	case engine.ForArrival:
		own.start += times.course.Wake
		own.arrivals++
	case engine.ForDrain:
		own.isOnTick = parent.isOnTick
	case engine.ForTurn, engine.ForAll, engine.ForTheEnd:
	}
	own.end, own.work = own.start+stretch.Took.Most, parent.work+stretch.Took.Most
	own.hasPrinted = parent.hasPrinted || own.Logs > 0
	times.hasEarlyTimer = times.hasEarlyTimer || own.Kind == engine.ForDeadline && !own.hasPrinted
}

// hangJoin makes a join a child of the stretch that led to all its inputs, with a wait that covers them.
func (times *times) hangJoin(own *node, inputs []int) {
	top := inputs[0]
	for _, input := range inputs {
		top, _, _ = times.fork(top, input)
	}
	own.Ask = engine.Ask{Parent: top, Rank: -1}
	var due engine.Cost
	for _, input := range inputs {
		each := &times.nodes[input]
		due = engine.Cost{Least: max(due.Least, each.due.Least), Most: max(due.Most, each.end)}
		own.arrivals = max(own.arrivals, each.arrivals-times.nodes[top].arrivals)
		if _, branch, _ := times.fork(input, top); branch != top && (own.Rank < 0 || times.nodes[branch].Rank < own.Rank) {
			own.Ask = times.nodes[branch].Ask
		}
	}
	parent := &times.nodes[top]
	own.Wait = engine.Wait{Kind: engine.ForAll, Repeats: own.Repeats, Cost: engine.Cost{
		Least: due.Least - parent.due.Least - own.Offset.Least - times.course.Granule, Most: due.Most - parent.start - own.Offset.Most,
	}}
}

func (times *times) linkChains() {
	nodes, descendants := times.nodes, make([]int, len(times.nodes))
	for index := len(nodes) - 1; index > 0; index-- {
		parent := nodes[index].Parent
		descendants[parent] += descendants[index] + 1
		if heir := &nodes[parent].heir; *heir == 0 || descendants[index] > descendants[*heir] {
			*heir = index
		}
	}
	for _, parent := range nodes {
		if parent.heir > 0 {
			nodes[parent.heir].chain = parent.chain
		}
	}
}

func (times *times) addBusyTime() {
	stretches := times.course.Stretches
	byDue := make([]int, len(stretches)-1)
	for index := range byDue {
		byDue[index] = index + 1
	}
	slices.SortFunc(byDue, func(left, right int) int {
		return cmp.Compare(times.nodes[left].due.Least, times.nodes[right].due.Least)
	})
	sums := make([]time.Duration, len(byDue)+1)
	for position, index := range byDue {
		sums[position+1] = sums[position] + stretches[index].Took.Most
	}
	held := times.course.SetUp + times.stall(true, true)
	for _, index := range byDue {
		own := &times.nodes[index]
		own.busy = sums[len(byDue)]
		// Each bound on the work before it rules out more of that work.
		for range 3 {
			own.busy = sums[sort.Search(len(byDue), func(position int) bool { return times.nodes[byDue[position]].due.Least > own.start+own.busy+held })]
		}
	}
}

// fork returns the last stretch that led to both of two, and its child on the way to each. For one
// that led to the other, that child is the fork itself.
func (times *times) fork(left, right int) (top, leftBranch, rightBranch int) {
	leftBranch, rightBranch = left, right
	nodes := times.nodes
	for nodes[left].chain != nodes[right].chain {
		if *times.effort++; nodes[left].chain > nodes[right].chain {
			leftBranch = nodes[left].chain
			left = nodes[leftBranch].Parent
		} else {
			rightBranch = nodes[right].chain
			right = nodes[rightBranch].Parent
		}
	}
	if left > right {
		leftBranch = nodes[right].heir
	} else if right > left {
		rightBranch = nodes[left].heir
	}
	return min(left, right), leftBranch, rightBranch
}

// areInLine reports whether one of two stretches led to the other.
func (times *times) areInLine(left, right int) bool {
	top, _, _ := times.fork(left, right)
	return top == left || top == right
}

func (times *times) stall(hasSetUp, hasArrival bool) time.Duration {
	if !times.isRare {
		return 0
	}
	longest := times.course.Stall
	if hasSetUp {
		longest = max(longest, times.course.SlowSetUp)
	}
	if hasArrival {
		longest = max(longest, times.course.SlowArrival)
	}
	return longest + times.course.Granule
}

func (times *times) isDueFirst(first, second int) bool {
	return times.isAhead(first, times.nodes[first].due.Most, false, second)
}

func (times *times) runsBeforeDue(first, second int) bool {
	return times.isAhead(first, times.nodes[first].start, true, second)
}

func (times *times) endsBeforeDue(first, second int) bool {
	return times.isAhead(first, times.nodes[first].end+times.course.Granule, true, second)
}

// isAhead reports whether a latest time of one stretch lies before the earliest at which another is due.
func (times *times) isAhead(first int, latest time.Duration, hasBegun bool, second int) bool {
	top, ownBranch, otherBranch := times.fork(first, second)
	if top == first || top == second {
		return top == first
	}
	fork, own, other, tick := &times.nodes[top], &times.nodes[ownBranch], &times.nodes[otherBranch], times.course.Granule
	latest -= own.asked
	earliest := times.nodes[second].due.Least - other.due.Least + other.Least
	isAskedFirst, waitsForLoop := own.Rank < other.Rank && !other.Repeats, hasBegun || first != ownBranch
	switch {
	case other.Repeats:
		// It counts from when the fork began, or fell due.
		latest += own.Offset.Most + tick + times.course.Wake + fork.busy
	case isAskedFirst && own.Kind == engine.ForDeadline:
		earliest += (other.Offset.Least - own.Offset.Least).Truncate(tick)
	case isAskedFirst:
		earliest += other.Offset.Least - own.Offset.Least - tick
	default:
		latest += own.Offset.Most - other.Offset.Most + tick
	}
	if waitsForLoop {
		latest += max(times.nodes[first].busy-fork.work, 0)
	}
	if waitsForLoop || !isAskedFirst {
		hasSetUp := !fork.hasPrinted && (other.Logs == 0 || own.Logs == 0 || other.Repeats) && (waitsForLoop || own.Logs > 0 || other.Repeats)
		// The exploration lets the loop come late to a timer from before the set-up, whatever else that moves.
		hasSetUp = hasSetUp || waitsForLoop && times.hasEarlyTimer && fork.due.Least < times.course.SetUp+times.course.SlowSetUp
		if hasSetUp {
			latest += times.course.SetUp
		}
		latest += times.stall(hasSetUp, times.nodes[first].arrivals > fork.arrivals)
	}
	return latest < earliest
}
