package settings

import (
	"reflect"

	"loop-lsp/internal/findings"
)

// Findings says which kinds of diagnostic are shown. Each field names the code of its kind.
type Findings struct {
	Race       bool `json:"race" code:"race"`
	Starvation bool `json:"starvation" code:"starvation"`
	FatalError bool `json:"fatalError" code:"fatal-error"`
	Claims     bool `json:"claims" code:"claim"`
	Directives bool `json:"directives" code:"directive"`
	MixedHosts bool `json:"mixedHosts" code:"mixed-hosts"`

	StaleResponse        bool `json:"staleResponse" code:"stale-response"`
	CheckThenAct         bool `json:"checkThenAct" code:"check-then-act"`
	LostUpdate           bool `json:"lostUpdate" code:"lost-update"`
	RejectionBeforeAwait bool `json:"rejectionBeforeAwait" code:"rejection-before-await"`
	EscapesTry           bool `json:"escapesTry" code:"escapes-try"`
	NotWaitedFor         bool `json:"notWaitedFor" code:"not-waited-for"`
	UsedBeforeSettled    bool `json:"usedBeforeSettled" code:"used-before-settled"`
	ListenerTooLate      bool `json:"listenerTooLate" code:"listener-too-late"`
	NeverSettles         bool `json:"neverSettles" code:"never-settles"`
	TooLateForEvent      bool `json:"tooLateForEvent" code:"too-late-for-event"`
	CompletedTwice       bool `json:"completedTwice" code:"completed-twice"`
	SometimesSynchronous bool `json:"sometimesSynchronous" code:"sometimes-synchronous"`
	CleanupRacesStart    bool `json:"cleanupRacesStart" code:"cleanup-races-start"`
}

func allFindings() (all Findings) {
	for _, value := range reflect.ValueOf(&all).Elem().Fields() {
		value.SetBool(true)
	}
	return all
}

// Shows reports whether the findings of a code are wanted.
func (wanted Findings) Shows(code findings.Code) bool {
	for field, value := range reflect.ValueOf(wanted).Fields() {
		if field.Tag.Get("code") == string(code) {
			return value.Bool()
		}
	}
	return false
}
