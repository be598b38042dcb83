package engine

import (
	"math/bits"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Built-ins count no steps of their own, so the ones whose work grows with their data are charged for
// it: on the clock with what V8 would take, and on the budget with what the interpreter does.

// workload is what a thousand units of one kind of work cost.
type workload struct {
	Cost
	steps int
}

var (
	// A unit is a character of JSON, an item of an array, a comparison of a sort, and a character of a string.
	jsonWork   = workload{Cost{2 * time.Microsecond, 25 * time.Microsecond}, 300}
	itemWork   = workload{Cost{time.Microsecond, 30 * time.Microsecond}, 60}
	searchWork = workload{Cost{200 * time.Nanosecond, 3 * time.Microsecond}, 10}
	sortWork   = workload{Cost{5 * time.Microsecond, 60 * time.Microsecond}, 300}
	textWork   = workload{Cost{100 * time.Nanosecond, 10 * time.Microsecond}, 10}
)

// smallWork is too little to show in any order.
const smallWork = 1000

func (budget *Budget) chargeWork(kind workload, units int64) {
	if units >= smallWork {
		budget.realm.Loader.Pause()
		thousands := min(float64(units), 1<<40) / 1000
		clock := &budget.realm.Clock
		clock.Now()
		clock.Spend(kind.times(thousands))
		steps := int(thousands * float64(kind.steps))
		clock.chargedSteps += steps
		if budget.steps += steps; budget.steps > maxSteps {
			reason := trace.Because("limit.built-in-work", trace.With{"count": trace.Count(maxSteps)})
			budget.realm.Record.Stop(trace.Ending{End: trace.Limit, Cause: trace.TooMuchData, Reason: reason, Span: budget.realm.Places.Here()})
		}
	}
}

// sizeOf is the length of a string or of a real array. It runs none of the program's code.
func sizeOf(value goja.Value) int64 {
	switch value := value.(type) {
	case goja.String:
		return int64(value.Length())
	case *goja.Object:
		if value.ClassName() == "Array" {
			return Get(value, "length").ToInteger()
		}
	}
	return 0
}

// chargeForData makes the methods of arrays and strings pay for their data.
func (realm *Realm) chargeForData(arrays, texts *goja.Object) {
	before := func(holder *goja.Object, kind workload, units func(size int64) int64, methods ...string) {
		for _, method := range methods {
			realm.wrap(holder, method, func(original Native, call goja.FunctionCall) goja.Value {
				realm.Budget.chargeWork(kind, units(sizeOf(call.This)))
				return original(call)
			})
		}
	}
	each := func(size int64) int64 { return size }
	before(arrays, itemWork, each, "fill", "join", "reverse")
	before(arrays, searchWork, each, "indexOf", "includes")
	before(arrays, sortWork, func(size int64) int64 { return size * int64(bits.Len64(uint64(size))) }, "sort")
	before(texts, textWork, each, "split", "replace")
}
