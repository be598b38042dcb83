package unknown

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"loop-lsp/internal/trace"
)

// Scenario says which calls a run makes, and in which order their operations answer.
type Scenario int

// The scenarios.
const (
	// OneCall leaves the order of answers to the engine's choices.
	OneCall Scenario = iota
	// InSequence makes the second call once the first is over.
	InSequence
	// InStep makes the second call while the first waits, and answers the oldest operation first.
	InStep
	// SecondFirst does the same, but answers the first call only when the second needs nothing.
	SecondFirst
)

// Preference says what goes first where a run makes no choice of its own.
type Preference int

// The preferences.
const (
	OldestAnswer Preference = iota
	NewestAnswer
	// Timers lets the host's own tasks go before any answer.
	Timers
)

// Plan is all that decides a run, beside the engine's choices.
type Plan struct {
	// Entry is the function to call. Without one the run only loads the module.
	Entry *Entry
	// Sibling is the ID of the function that the second call calls, if that is another one.
	Sibling uint32
	// Primes calls that sibling once before the first call too, so that the state is not empty.
	Primes   bool
	Scenario Scenario
	// SameArguments gives both calls the same unknowns.
	SameArguments bool
	// Lead is how many answers the first call gets before the second is made.
	Lead int
	// Branches gives the outcome of some probes. The others take the one that they prefer.
	Branches map[uint32]bool
	// Doubted is a probe that comes out the other way in the second call, where the facts allow it.
	Doubted uint32
	// Failing is the probe whose first operation fails. With FailsFirst it does so before any other
	// answers, and even if nothing awaits it yet.
	Failing    uint32
	FailsFirst bool
	// Spares is how many of that probe's operations succeed before the one that fails.
	Spares  int
	Prefers Preference
	// CallsBack also runs the listeners that the call adds, and the callbacks of its requests, once each.
	CallsBack bool
	// Watches keeps the History, and makes no choices.
	Watches bool
}

// With returns the plan with the outcome of one more probe settled.
func (plan Plan) With(id uint32, outcome bool) Plan {
	branches := map[uint32]bool{}
	maps.Copy(branches, plan.Branches)
	branches[id], plan.Branches = outcome, branches
	return plan
}

// A plan travels among a run's choices, at negative points, which the engine never uses: one for each
// field that is a number or a flag, and after those one for each probe.
var branchPoints = -1 - reflect.TypeFor[Plan]().NumField()

func asOption(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// Choices encodes all of the plan but its entry.
func (plan Plan) Choices() (choices []trace.Choice) {
	fields := reflect.ValueOf(plan)
	for index := range fields.NumField() {
		choice := trace.Choice{Point: -1 - index}
		switch field := fields.Field(index); {
		case field.CanInt():
			choice.Option = int(field.Int())
		case field.CanUint():
			choice.Option = int(field.Uint())
		case field.Kind() == reflect.Bool:
			choice.Option = asOption(field.Bool())
		}
		if choice.Option != 0 {
			choices = append(choices, choice)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(plan.Branches)) {
		choices = append(choices, trace.Choice{Point: branchPoints - int(id), Option: asOption(plan.Branches[id])})
	}
	return choices
}

// Key is equal for equal plans of one entry.
func (plan Plan) Key() string { return fmt.Sprint(plan.Choices()) }

// PlanOf parts a run's choices into its plan and the engine's choices.
func PlanOf(entry *Entry, choices []trace.Choice) (plan Plan, rest []trace.Choice) {
	plan = Plan{Entry: entry, Branches: map[uint32]bool{}}
	for _, choice := range choices {
		switch {
		case choice.Point >= 0:
			rest = append(rest, choice)
		case choice.Point <= branchPoints:
			plan.Branches[uint32(branchPoints-choice.Point)] = choice.Option == 1
		default:
			setField(reflect.ValueOf(&plan).Elem().Field(-1-choice.Point), choice.Option)
		}
	}
	return plan, rest
}

func setField(field reflect.Value, option int) {
	if field.Kind() == reflect.Bool {
		field.SetBool(true)
	} else {
		field.Set(reflect.ValueOf(option).Convert(field.Type()))
	}
}

// Failures gives a plan for each operation of some runs that could fail, on the first path that has it.
func Failures(paths []*Record) (plans []Plan) {
	for _, path := range paths {
		for _, operation := range path.Operations {
			plan := path.Plan
			plan.Failing = operation.Probe.ID
			if operation.CanFail && operation.IsSure && !slices.ContainsFunc(plans, func(other Plan) bool { return other.Failing == plan.Failing }) {
				plans = append(plans, plan)
			}
		}
	}
	return plans
}
