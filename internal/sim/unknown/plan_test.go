package unknown

import (
	"reflect"
	"slices"
	"testing"

	"loop-lsp/internal/trace"
)

func TestAPlanSurvivesItsChoices(t *testing.T) {
	plan := Plan{
		Entry: &Entry{}, Sibling: 1 << 31, Primes: true, Scenario: SecondFirst, SameArguments: true, Lead: 2, Branches: map[uint32]bool{0: true, 7: false},
		Doubted: 3, Failing: 4, FailsFirst: true, Spares: 1, Prefers: Timers, CallsBack: true, Watches: true,
	}
	for field, value := range reflect.ValueOf(plan).Fields() {
		if value.IsZero() {
			t.Errorf("the test leaves out %s", field.Name)
		}
	}
	engines := []trace.Choice{{Point: 0, Option: 1}}
	if again, rest := PlanOf(plan.Entry, append(plan.Choices(), engines...)); !reflect.DeepEqual(again, plan) || !slices.Equal(rest, engines) {
		t.Errorf("got %+v and %v", again, rest)
	}
}
