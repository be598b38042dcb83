package engine

import (
	"math"
	"math/bits"
	"time"

	"github.com/dop251/goja"
)

// Lessons block the thread with a loop of a billion turns, which would take goja minutes.

// What a thousand turns cost on V8. A total that outgrows a small integer may be boxed at every turn.
var (
	countingCost = Cost{250 * time.Nanosecond, 3 * time.Microsecond}
	summingCost  = Cost{250 * time.Nanosecond, 30 * time.Microsecond}
)

const (
	// A float holds every integer below exactIntegers.
	mantissaBits  = 53
	exactIntegers = 1 << mantissaBits
	// maxSummedCounter keeps the sum of all counters within an int64.
	maxSummedCounter = 3e9
)

// loopSkipper keeps the total between SkipHook and TotalHook.
type loopSkipper struct {
	realm *Realm
	sum   goja.Value
}

// skip is SkipHook. It leaves the last turns, and whatever it cannot work out, to the loop itself.
func (skipper *loopSkipper) skip(call goja.FunctionCall) goja.Value {
	from := call.Argument(0)
	skipper.sum = call.Argument(2)
	first, isWhole := wholeNumber(from)
	if !isWhole || !goja.IsNumber(call.Argument(1)) {
		return from
	}
	turns, cost := math.Floor(call.Argument(1).ToFloat()-first)-2, countingCost
	if !(turns > 0 && turns < 1e13) {
		return from
	}
	if len(call.Arguments) > 2 {
		total, isKnown := totalAfter(first, turns, call.Arguments[2:])
		if !isKnown {
			return from
		}
		skipper.sum, cost = skipper.realm.VM.ToValue(total), summingCost
	}
	skipper.realm.Clock.Spend(cost.times(turns / 1000))
	return skipper.realm.VM.ToValue(first + turns)
}

func (skipper *loopSkipper) total(goja.FunctionCall) goja.Value { return skipper.sum }

func wholeNumber(value goja.Value) (number float64, isWhole bool) {
	if !goja.IsNumber(value) {
		return 0, false
	}
	number = value.ToFloat()
	return number, number == math.Trunc(number) && math.Abs(number) < exactIntegers
}

// totalAfter takes the total, and the addend unless that is the counter.
func totalAfter(first, turns float64, operands []goja.Value) (total float64, isKnown bool) {
	total, isWhole := wholeNumber(operands[0])
	if len(operands) > 1 {
		addend, isAddendWhole := wholeNumber(operands[1])
		return total + addend*turns, isWhole && isAddendWhole && math.Abs(total)+math.Abs(addend)*turns < exactIntegers
	}
	if !isWhole || total < 0 || first < 0 || first+turns > maxSummedCounter {
		return 0, false
	}
	return float64(addRange(int64(total), int64(first), int64(first+turns))), true
}

// addRange adds the integers from next up to end as floats would, rounding each sum. Between two
// powers of two the rounding errors repeat, so once a period has settled them, whole periods are jumped.
func addRange(total, next, end int64) int64 {
	for next < end {
		top := int64(1) << max(bits.Len64(uint64(total)), mantissaBits)
		period := 2 * (top >> mantissaBits)
		var drift int64
		for range 2 {
			drift = 0
			for stop := min(next+period, end); next < stop; next++ {
				rounded := int64(float64(total) + float64(next))
				total, drift = rounded, drift+rounded-total-next
			}
		}
		if periods := min(end-next, (top-total)/(end+period)) / period; periods > 0 {
			count := periods * period
			total += count*next + count*(count-1)/2 + periods*drift
			next += count
		}
	}
	return total
}
