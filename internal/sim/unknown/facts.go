package unknown

import (
	"math"
	"slices"

	"github.com/dop251/goja"
)

// verdict is what is known of a question about an unknown.
type verdict uint8

const (
	open verdict = iota
	yes
	no
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

// facts is what the conditions so far have settled about an unknown. They keep a path from mixing
// branches that exclude each other.
type facts struct {
	truthy, nullish verdict
	// equals is the primitive that it is, and differs those that it is not.
	equals         goja.Value
	differs        []goja.Value
	floor, ceiling *bound
}

type bound struct {
	at       float64
	isStrict bool
}

func (known *facts) isTruthy() verdict {
	switch {
	case known.equals != nil:
		return verdictOf(known.equals.ToBoolean())
	case known.nullish == yes:
		return no
	case known.truthy == open && (known.floor != nil || known.ceiling != nil) && known.excludes(0):
		return yes
	}
	return known.truthy
}

func (known *facts) isNullish() verdict {
	switch {
	case known.equals != nil:
		return verdictOf(goja.IsUndefined(known.equals) || goja.IsNull(known.equals))
	case known.truthy == yes:
		return no
	}
	return known.nullish
}

func (known *facts) isEqualTo(primitive goja.Value) verdict {
	isNothing := goja.IsUndefined(primitive) || goja.IsNull(primitive)
	switch {
	case known.equals != nil:
		return verdictOf(known.equals.StrictEquals(primitive))
	case slices.ContainsFunc(known.differs, primitive.StrictEquals),
		known.isTruthy() == verdictOf(!primitive.ToBoolean()),
		known.isNullish() == verdictOf(!isNothing),
		goja.IsNumber(primitive) && known.excludes(primitive.ToFloat()):
		return no
	}
	return open
}

// excludes reports whether it cannot be a number.
func (known *facts) excludes(number float64) bool {
	if known.equals != nil {
		return known.equals.ToFloat() != number
	}
	if known.truthy == no && number != 0 {
		return true
	}
	return known.floor != nil && (number < known.floor.at || number == known.floor.at && known.floor.isStrict) ||
		known.ceiling != nil && (number > known.ceiling.at || number == known.ceiling.at && known.ceiling.isStrict)
}

// isAbove answers `it > number`, or `it >= number` if isStrict is false.
func (known *facts) isAbove(number float64, isStrict bool) verdict {
	floor, ceiling := bound{at: math.Inf(-1)}, bound{at: math.Inf(1)}
	if known.floor != nil {
		floor = *known.floor
		// A length that is truthy, or is not 0, is above 0.
		floor.isStrict = floor.isStrict || floor.at == 0 && (known.truthy == yes || slices.ContainsFunc(known.differs, isZero))
	}
	if known.ceiling != nil {
		ceiling = *known.ceiling
	}
	if known.equals != nil {
		floor, ceiling = bound{at: known.equals.ToFloat()}, bound{at: known.equals.ToFloat()}
	} else if known.truthy == no {
		floor, ceiling = bound{}, bound{}
	}
	switch {
	case floor.at > number || floor.at == number && (floor.isStrict || !isStrict):
		return yes
	case ceiling.at < number || ceiling.at == number && (ceiling.isStrict || isStrict):
		return no
	}
	return open
}

func isZero(value goja.Value) bool { return goja.IsNumber(value) && value.ToFloat() == 0 }

func (known *facts) raiseFloor(number float64, isStrict bool) {
	if known.floor == nil || number > known.floor.at || number == known.floor.at && isStrict {
		known.floor = &bound{number, isStrict}
	}
}
