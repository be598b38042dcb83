package findings

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// FatalError is an error that one model dies of and another survives.
const FatalError Code = "fatal-error"

func fatalErrors(comparison *compare.Comparison) []Finding {
	// A component's script never runs alone, and its framework decides what an error does.
	if comparison.Program.Component {
		return nil
	}
	dying := slices.DeleteFunc(alwaysEnding(comparison, trace.UncaughtError, trace.UnhandledRejection), func(view *compare.View) bool {
		return !isFatal(view.Model, view.Usual().Cause)
	})
	var findings []Finding
	for len(dying) > 0 {
		var alike, rest []*compare.View
		for _, view := range dying {
			if view.Usual().Span == dying[0].Usual().Span && view.Usual().Cause == dying[0].Usual().Cause {
				alike = append(alike, view)
			} else {
				rest = append(rest, view)
			}
		}
		if survivor := survivorOf(comparison, alike[0].Usual()); survivor != nil {
			findings = append(findings, fatalError(comparison, alike, survivor))
		}
		dying = rest
	}
	return findings
}

func isFatal(model trace.Model, cause trace.Cause) bool {
	return cause == trace.UncaughtError && model.UncaughtErrorIsFatal || cause == trace.UnhandledRejection && model.UnhandledRejectionIsFatal
}

// survivorOf returns a model that surely carries on where an order ends, or nil.
func survivorOf(comparison *compare.Comparison, fatal *trace.Order) *compare.View {
	for _, view := range comparison.Main() {
		switch usual := view.Usual(); {
		case isFatal(view.Model, fatal.Cause) || len(usual.Assumptions) > 0 || usual.End == trace.Unmodelled:
		// With nothing left to print, an uncaught error ends the program there too.
		case fatal.Cause == trace.UnhandledRejection || len(usual.Logs) > len(fatal.Logs):
			return view
		}
	}
	return nil
}

func fatalError(comparison *compare.Comparison, dying []*compare.View, survivor *compare.View) Finding {
	fatal, models, carriesOn := dying[0].Usual(), message.Models(compare.Models(dying)), message.Model(survivor.Model)
	reason := trace.Because("finding.fatal-error", trace.With{"models": models, "survivor": carriesOn, "error": fatal.Reason})
	if fatal.Cause == trace.UnhandledRejection {
		reason = trace.Because("finding.fatal-rejection", trace.With{"models": models, "survivor": carriesOn, "error": fatal.Reason})
	}
	lost := unprinted(comparison, dying[0], trace.Because("finding.lost-log", trace.With{"model": message.Model(dying[0].Model)}))
	return Finding{
		Code: FatalError, Severity: Warning, Span: fatal.Span, Reason: reason,
		Related: slices.DeleteFunc(lost, func(related Related) bool { return !survivor.Placement(compare.LogSite(related.Span)).IsReached() }),
	}
}
