// Package precedence works out from one run which of its stretches keep their order in every run,
// as long as each does what it did in this one. It errs only by leaving a pair unordered.
//
// One stretch precedes another if it led to it, if both wait in one first-in, first-out lane and
// it was asked for first, or if time decides: see times.go.
package precedence

import (
	"math/bits"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxEffort bounds the comparisons, and maxPairs the pairs that are left unordered.
const (
	maxEffort = 1_000_000
	maxPairs  = 60_000
)

// Pair is two stretches by their index, in the order in which they ran.
type Pair struct{ Earlier, Later int }

// Order is a partial order of the stretches of a course.
type Order struct {
	// Unordered lists the pairs that another run may swap, of which neither is inert.
	Unordered []Pair

	course    *engine.Course
	stretches []engine.Stretch
	// before holds, for each stretch, the set of those that precede it.
	before [][]uint64
	// times is nil where only causes count.
	times  *times
	lanes  map[engine.Lane][]int
	effort int
}

// Scope says which runs an order holds for.
type Scope int

// The scopes.
const (
	// Races are the runs with no rare event, and RareOrders those with up to one.
	Races Scope = iota
	RareOrders
	// AnyTiming holds however long the waits are.
	AnyTiming
)

// Of returns the order of a course, or nil if that is too much work.
func Of(course *engine.Course, scope Scope) *Order {
	order := &Order{course: course, stretches: course.Stretches, before: make([][]uint64, len(course.Stretches)), lanes: map[engine.Lane][]int{}}
	if scope != AnyTiming {
		order.times = newTimes(course, scope == RareOrders, &order.effort)
	}
	for index := range order.stretches {
		if stretch := &order.stretches[index]; stretch.Kind == engine.ForDeadline && course.DrainsLanes {
			order.lanes[stretch.Lane] = append(order.lanes[stretch.Lane], index)
		}
	}
	for later := range order.stretches {
		if order.place(later); order.effort > maxEffort || len(order.Unordered) > maxPairs {
			return nil
		}
	}
	return order
}

// Precedes reports whether one stretch comes before another in every run.
func (order *Order) Precedes(first, second int) bool {
	return first < second && order.before[second][first/64]>>(first%64)&1 == 1
}

func (order *Order) add(first, second int) {
	set := order.before[second]
	for word, members := range order.before[first] {
		set[word] |= members
	}
	set[first/64] |= 1 << (first % 64)
}

// place compares a stretch with the earlier ones, latest first, so that most follow from another.
func (order *Order) place(later int) {
	set, stretch := make([]uint64, later/64+1), &order.stretches[later]
	if order.before[later] = set; later == 0 {
		return
	}
	order.add(stretch.Parent, later)
	for _, input := range stretch.Inputs {
		order.add(input, later)
	}
	for word := len(set) - 1; word >= 0; word-- {
		open := ^uint64(0)
		if word == len(set)-1 {
			open = 1<<(later%64) - 1
		}
		for open &^= set[word]; open != 0 && order.effort <= maxEffort; open &^= set[word] {
			bit := bits.Len64(open) - 1
			open &^= 1 << bit
			switch earlier := word*64 + bit; {
			case order.stretches[earlier].IsCancelled:
				set[word] |= 1 << bit
			case order.holds(earlier, later):
				order.add(earlier, later)
			case !stretch.IsCancelled && !isInert(stretch) && !isInert(&order.stretches[earlier]):
				order.Unordered = append(order.Unordered, Pair{earlier, later})
			}
		}
	}
}

// isInert reports whether a stretch only passes a promise's result on, which no other could notice.
func isInert(stretch *engine.Stretch) bool {
	return len(stretch.Functions) == 0 && stretch.Printed == 0 && !stretch.Mutates && !stretch.ReadsClock && stretch.Kind != engine.ForArrival
}

func isTask(stretch *engine.Stretch) bool {
	return stretch.Kind == engine.ForDeadline || stretch.Kind == engine.ForArrival || stretch.Kind == engine.ForTurn
}

// holds reports whether a rule puts the earlier of two stretches first.
func (order *Order) holds(earlier, later int) bool {
	first, second := &order.stretches[earlier], &order.stretches[later]
	order.effort++
	switch {
	case order.Precedes(earlier, later) || second.Kind == engine.ForTheEnd || first.Root == second.Root:
		return true
	case isTask(second) && (first.Kind == engine.ForDrain || first.Kind == engine.ForAll) && order.hasDrained(earlier, later):
		return true
	case order.times == nil:
		return false
	case first.Lane != engine.Lane{} && first.Lane == second.Lane && order.isAskedFirst(first, second):
		return true
	case first.Kind == engine.ForTurn && first.Lane.Queue == trace.Timer && second.Kind == engine.ForDeadline &&
		(first.Parent == second.Parent || order.Precedes(first.Parent, second.Parent)):
		// A timer with no delay is queued at once, and one with a delay only after the task that set it.
		return true
	}
	return order.times.runsBeforeDue(earlier, later) ||
		first.Kind == engine.ForDeadline && second.Kind == engine.ForDeadline && order.isDueFirst(earlier, later)
}

func (order *Order) isAskedFirst(first, second *engine.Stretch) bool {
	return first.Parent == second.Parent && first.Rank < second.Rank || order.Precedes(first.Parent, second.Parent)
}

// hasDrained reports whether a stretch, and the drain that it is part of, is over before a task begins.
func (order *Order) hasDrained(index, task int) bool {
	stretch := &order.stretches[index]
	switch root := &order.stretches[stretch.Root]; {
	case root.Kind == engine.ForAll:
		for _, input := range root.Inputs {
			if !order.hasDrained(input, task) {
				return false
			}
		}
		return order.hasDrained(root.Parent, task)
	case root.DefersDrain && root.Lane == order.stretches[task].Lane:
		return false
	}
	return order.holds(stretch.Root, task)
}

// isDueFirst reports whether the loop takes the first of two timers first, by their deadlines.
func (order *Order) isDueFirst(first, second int) bool {
	times, own, other := order.times, &order.stretches[first], &order.stretches[second]
	if !times.isDueFirst(first, second) || own.Lane == other.Lane && order.course.DrainsLanes {
		return false
	}
	// A late loop goes by the head of each lane, and takes along all that is due behind it.
	for _, head := range order.lanes[other.Lane] {
		if order.mayBeAhead(head, second) && !times.isDueFirst(first, head) && !times.runsBeforeDue(head, second) {
			return false
		}
	}
	// Where drains are deferred, a lane is also put off from the end of its last batch.
	for _, head := range order.lanes[own.Lane] {
		if !own.DefersDrain {
			break
		}
		if order.mayBeAhead(head, first) && !times.endsBeforeDue(head, second) {
			return false
		}
	}
	return true
}

// mayBeAhead reports whether one timer could wait ahead of another of its lane.
func (order *Order) mayBeAhead(head, timer int) bool {
	first, second := &order.stretches[head], &order.stretches[timer]
	order.effort++
	return head != timer && (first.Parent != second.Parent || first.Rank < second.Rank) && !order.times.areInLine(head, timer)
}

// Ranges gives, for each log of the run, how far ahead and behind its position the order lets it land.
func (order *Order) Ranges(logs int) (ahead, behind []int) {
	gained, lost := make([]int, len(order.stretches)), make([]int, len(order.stretches))
	for _, pair := range order.Unordered {
		gained[pair.Later] += order.stretches[pair.Earlier].Printed
		lost[pair.Earlier] += order.stretches[pair.Later].Printed
	}
	ahead, behind = make([]int, logs), make([]int, logs)
	for index := range order.stretches {
		stretch := &order.stretches[index]
		for log := stretch.FirstLog; log < stretch.FirstLog+stretch.Printed; log++ {
			ahead[log], behind[log] = gained[index], lost[index]
		}
	}
	return ahead, behind
}

// Outputs estimates in how many orders the logs can come, up to a limit.
func (order *Order) Outputs(limit int) int {
	places := make([]int, len(order.stretches))
	for _, pair := range order.Unordered {
		if order.stretches[pair.Earlier].Printed > 0 && order.stretches[pair.Later].Printed > 0 {
			places[pair.Later]++
		}
	}
	outputs := 1
	for _, count := range places {
		outputs = min(outputs*(count+1), limit)
	}
	return outputs
}
