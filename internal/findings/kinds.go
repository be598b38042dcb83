package findings

import "loop-lsp/internal/trace"

// Kind describes the findings of one code.
type Kind struct {
	Code Code
	// Setting is the name of its switch among the settings for findings.
	Setting string
	Summary trace.Reason
}

// Kinds lists every kind: those of a program's own run, and then the bugs.
func Kinds() []Kind {
	return []Kind{
		{Race, "race", trace.Because("kind.race", nil)},
		{Starvation, "starvation", trace.Because("kind.starvation", nil)},
		{FatalError, "fatalError", trace.Because("kind.fatal-error", nil)},
		{Claim, "claims", trace.Because("kind.claim", nil)},
		{Directive, "directives", trace.Because("kind.directive", nil)},
		{MixedHosts, "mixedHosts", trace.Because("kind.mixed-hosts", nil)},
		{Code(trace.StaleResponse), "staleResponse", trace.Because("kind.stale-response", nil)},
		{Code(trace.CheckThenAct), "checkThenAct", trace.Because("kind.check-then-act", nil)},
		{Code(trace.LostUpdate), "lostUpdate", trace.Because("kind.lost-update", nil)},
		{Code(trace.RejectionBeforeAwait), "rejectionBeforeAwait", trace.Because("kind.rejection-before-await", nil)},
		{Code(trace.EscapesTry), "escapesTry", trace.Because("kind.escapes-try", nil)},
		{Code(trace.NotWaitedFor), "notWaitedFor", trace.Because("kind.not-waited-for", nil)},
		{Code(trace.UsedBeforeSettled), "usedBeforeSettled", trace.Because("kind.used-before-settled", nil)},
		{Code(trace.ListenerTooLate), "listenerTooLate", trace.Because("kind.listener-too-late", nil)},
		{Code(trace.NeverSettles), "neverSettles", trace.Because("kind.never-settles", nil)},
		{Code(trace.TooLateForEvent), "tooLateForEvent", trace.Because("kind.too-late-for-event", nil)},
		{Code(trace.CompletedTwice), "completedTwice", trace.Because("kind.completed-twice", nil)},
		{Code(trace.SometimesSynchronous), "sometimesSynchronous", trace.Because("kind.sometimes-synchronous", nil)},
		{Code(trace.CleanupRacesStart), "cleanupRacesStart", trace.Because("kind.cleanup-races-start", nil)},
	}
}

// Codes lists the code of every kind.
func Codes() (codes []Code) {
	for _, kind := range Kinds() {
		codes = append(codes, kind.Code)
	}
	return codes
}
