package unknown

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// Decision is a condition on an unknown that nothing before had settled.
type Decision struct {
	Probe *probe.Probe
	// Outcome is the value of the probe's expression.
	Outcome  bool
	Actor    int
	Subjects []*Value
	// Events counts the events before it.
	Events int
	// Says states what now holds.
	Says func() trace.Reason
}

type decisions struct {
	// streaks counts how often each probe has had to decide.
	streaks map[occurrence]int
	// relations remembers the comparisons of two unknowns.
	relations map[relation]bool
	subjects  map[*probe.Probe]goja.Value
}

type relation struct {
	operator    string
	left, right uint64
}

// question is a condition on some unknowns.
type question struct {
	subjects []*Value
	known    verdict
	// isNegated is set when the probe's expression is true if the answer is no.
	isNegated bool
	settle    func(answer bool)
	says      func(answer bool) trace.Reason
}

// decide returns the value of a probe's expression.
func (world *World) decide(at *probe.Probe, asked question) bool {
	all, where := &world.decisions, occurrence{at, world.actor()}
	if all.streaks == nil {
		all.streaks = map[occurrence]int{}
	}
	wanted, isPlanned := world.branch(at.ID)
	if !isPlanned {
		wanted = at.Prefers
	}
	if at.ID == world.plan.Doubted && where.actor == secondCall {
		wanted = !wanted
	}
	if asked.known == open || at.IsLoop {
		all.streaks[where]++
	}
	// Any other condition may be what ends a recursion.
	isWorn := all.streaks[where] > at.Patience && (at.Patience > 0 || isPlanned && world.recursion(at.Function) > maxRecursion)
	outcome := wanted != isWorn
	switch {
	case at.IsLoop && isWorn:
		outcome = !at.Prefers
	case asked.known != open:
		outcome = (asked.known == yes) != asked.isNegated
	}
	if isWorn || at.IsLoop && outcome != at.Prefers {
		all.streaks[where] = 0
	}
	if answer := outcome != asked.isNegated; asked.known == open {
		asked.settle(answer)
		if world.scenario.isCalling() {
			says := func() trace.Reason { return asked.says(answer) }
			world.Decisions = append(world.Decisions, Decision{at, outcome, where.actor, asked.subjects, world.eventCount(), says})
		}
	}
	world.note(Effect{Kind: Decides, Probe: at, Subjects: asked.subjects, Outcome: outcome})
	return outcome
}

func (world *World) branch(id uint32) (outcome, isPlanned bool) {
	if !world.scenario.isCalling() {
		outcome, isPlanned = world.scenario.branches[id]
		return outcome, isPlanned
	}
	outcome, isPlanned = world.plan.Branches[id]
	return outcome, isPlanned
}

// test gives a value whose truth is asked: itself if it is known or truthy, and else undefined.
func (world *World) test(at *probe.Probe, operand goja.Value) goja.Value {
	value := world.unknownOf(operand)
	world.noteUse(at, operand)
	if value == nil {
		return operand
	}
	if world.decide(at, question{
		subjects: []*Value{value}, known: value.isTruthy(),
		settle: func(answer bool) { value.truthy = verdictOf(answer) },
		says: func(answer bool) trace.Reason {
			return trace.Because("condition.truthy", trace.With{"value": trace.Code(value.Name), "holds": trace.Flag(answer)})
		},
	}) {
		return operand
	}
	return goja.Undefined()
}

func nullishQuestion(value *Value) question {
	return question{
		subjects: []*Value{value}, known: value.isNullish(),
		settle: func(answer bool) { value.nullish = verdictOf(answer) },
		says: func(answer bool) trace.Reason {
			return trace.Because("condition.nullish", trace.With{"value": trace.Code(value.Name), "holds": trace.Flag(answer)})
		},
	}
}

func (world *World) unlessNullish(at *probe.Probe, operand goja.Value) goja.Value {
	if value := world.unknownOf(operand); value != nil && world.decide(at, nullishQuestion(value)) {
		return goja.Undefined()
	}
	return operand
}

func (world *World) selectSubject(at *probe.Probe, subject goja.Value) goja.Value {
	if world.decisions.subjects == nil {
		world.decisions.subjects = map[*probe.Probe]goja.Value{}
	}
	world.decisions.subjects[at] = subject
	return subject
}

// matchCase gives the subject itself where the case is to match, and else what no subject equals.
func (world *World) matchCase(at *probe.Probe, candidate goja.Value) goja.Value {
	subject := world.decisions.subjects[at.Subject]
	switch {
	case world.unknownOf(subject) == nil && world.unknownOf(candidate) == nil:
		return candidate
	case world.compare(at, "===", subject, candidate):
		return subject
	}
	return world.realm.VM.NewObject()
}

var (
	negations = map[string]string{"!==": "===", "!=": "==", "<": ">=", "<=": ">"}
	mirrors   = map[string]string{"<": ">", ">": "<", "<=": ">=", ">=": "<="}
)

// compare decides a comparison of which at least one side is unknown.
func (world *World) compare(at *probe.Probe, operator string, left, right goja.Value) bool {
	written := func() string { return world.nameOf(left) + " " + operator + " " + world.nameOf(right) }
	plain, one, other := operator, left, right
	if world.unknownOf(left) == nil && operator != "in" && operator != "instanceof" {
		one, other = right, left
		if mirror := mirrors[operator]; mirror != "" {
			plain = mirror
		}
	}
	negation, isNegated := negations[plain]
	if isNegated {
		plain = negation
	}
	asked := world.question(plain, one, other)
	if asked.isNegated = isNegated; asked.says == nil {
		asked.says = func(answer bool) trace.Reason {
			return trace.Because("condition.comparison", trace.With{"comparison": trace.Code(written()), "holds": trace.Flag(answer != isNegated)})
		}
	}
	return world.decide(at, asked)
}

// question takes one of ===, ==, >, >=, in and instanceof. Only for the last two may left be known.
func (world *World) question(operator string, left, right goja.Value) question {
	value, rival := world.unknownOf(left), world.unknownOf(right)
	_, isObject := right.(*goja.Object)
	isEquality := operator == "===" || operator == "=="
	switch {
	case operator == "==" && engine.IsNullish(right):
		return nullishQuestion(value)
	case isEquality && !isObject:
		return question{subjects: []*Value{value}, known: value.isEqualTo(right), settle: func(answer bool) {
			if answer {
				value.equals = right
			} else {
				value.differs = append(value.differs, right)
			}
		}}
	case (operator == ">" || operator == ">=") && goja.IsNumber(right):
		number, isStrict := right.ToFloat(), operator == ">"
		return question{subjects: []*Value{value}, known: value.isAbove(number, isStrict), settle: func(answer bool) {
			if answer {
				value.raiseFloor(number, isStrict)
			} else {
				value.ceiling = &bound{number, !isStrict}
			}
		}}
	}
	one, other := world.snapshot(left), world.snapshot(right)
	key := relation{operator, one.Identity, other.Identity}
	if isEquality {
		key = relation{"===", min(key.left, key.right), max(key.left, key.right)}
	}
	asked := question{subjects: append(one.Unknowns, other.Unknowns...), settle: func(answer bool) {
		if world.decisions.relations == nil {
			world.decisions.relations = map[relation]bool{}
		}
		world.decisions.relations[key] = answer
	}}
	answer, isRemembered := world.decisions.relations[key]
	switch {
	case isRemembered:
		asked.known = verdictOf(answer)
	case value == rival && operator != "in" && operator != "instanceof":
		asked.known = verdictOf(operator != ">")
	// The twins of two calls are what makes the calls differ, and an object made here is nothing else.
	case isEquality && (rival == nil || rival.shape == value.shape):
		asked.known = no
	}
	return asked
}
