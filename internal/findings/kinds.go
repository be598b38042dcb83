package findings

import "loop-lsp/internal/trace"

// Kind describes the findings of one code.
type Kind struct {
	Code    Code
	Summary trace.Reason
}

// Kinds lists every kind: those of a program's own run, and then the bugs.
func Kinds() []Kind {
	return []Kind{
		{Race, trace.Because("kind.race", nil)},
		{Starvation, trace.Because("kind.starvation", nil)},
		{FatalError, trace.Because("kind.fatal-error", nil)},
		{Claim, trace.Because("kind.claim", nil)},
		{Directive, trace.Because("kind.directive", nil)},
		{MixedHosts, trace.Because("kind.mixed-hosts", nil)},
		{Code(trace.StaleResponse), trace.Because("kind.stale-response", nil)},
		{Code(trace.CheckThenAct), trace.Because("kind.check-then-act", nil)},
		{Code(trace.LostUpdate), trace.Because("kind.lost-update", nil)},
		{Code(trace.RejectionBeforeAwait), trace.Because("kind.rejection-before-await", nil)},
		{Code(trace.EscapesTry), trace.Because("kind.escapes-try", nil)},
		{Code(trace.NotWaitedFor), trace.Because("kind.not-waited-for", nil)},
		{Code(trace.UsedBeforeSettled), trace.Because("kind.used-before-settled", nil)},
		{Code(trace.ListenerTooLate), trace.Because("kind.listener-too-late", nil)},
		{Code(trace.NeverSettles), trace.Because("kind.never-settles", nil)},
		{Code(trace.TooLateForEvent), trace.Because("kind.too-late-for-event", nil)},
		{Code(trace.CompletedTwice), trace.Because("kind.completed-twice", nil)},
		{Code(trace.SometimesSynchronous), trace.Because("kind.sometimes-synchronous", nil)},
		{Code(trace.CleanupRacesStart), trace.Because("kind.cleanup-races-start", nil)},
	}
}

// Codes lists the code of every kind.
func Codes() (codes []Code) {
	for _, kind := range Kinds() {
		codes = append(codes, kind.Code)
	}
	return codes
}
