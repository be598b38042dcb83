package claims

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// notRun says so of a program that no model can run, or whose run shows nothing.
func (judge *judge) notRun(given *bench) ([]Claim, bool) {
	if given.timeout.Cause != "" {
		return []Claim{judge.notRunBecause(given.timeout)}, true
	}
	if len(judge.vocabulary.printouts) > 0 && len(given.runs) > 0 {
		return nil, false
	}
	var cause trace.Reason
	if problem := compare.New(judge.program, judge.given).SyntaxError(); problem != nil {
		cause = trace.Because("claim.does-not-parse", trace.With{"error": problem.Reason})
	}
	for _, result := range judge.given {
		if len(result.Orders) == 0 || !cause.IsZero() {
			continue
		}
		usual := &result.Orders[0]
		if compare.IsCut(usual) || len(given.runs) == 0 && usual.ForeignAPI == "" {
			cause = usual.Reason
		} else if given.runs[result.Model] != nil {
			return nil, false
		}
	}
	if cause.IsZero() {
		cause = trace.Because("claim.no-model", trace.With{"models": message.Models(modelsOf(judge.given))})
	}
	claim := judge.notRunBecause(trace.Ending{Reason: cause})
	// A script that is not whole is the usual kind, and claims nothing.
	if !claim.IsMissed && !judge.program.Excerpt {
		return nil, true
	}
	return []Claim{claim}, true
}

// declaresOutput reports whether a label alone shows that a passage is a claim.
func (found *passage) declaresOutput() bool {
	switch found.kind {
	case comment:
		return slices.ContainsFunc(found.lines, func(own line) bool { return declares().MatchString(own.text) })
	case prose:
		// A label that ends its line belongs to the fence after it.
		return !found.isFurther && slices.ContainsFunc(found.lines, func(own line) bool { return declares().MatchString(own.text) && !endsInColon(own.text) })
	}
	whole := listing{reading: &reading{passage: found}}
	return !found.isFurther && whole.isDeclared()
}

func (judge *judge) notRunBecause(ending trace.Ending) Claim {
	unjudged := len(slices.DeleteFunc(slices.Clone(judge.passages), func(found *passage) bool { return !found.declaresOutput() }))
	start := trace.Position{Line: 1, Column: 1}
	if index, inFence := judge.source.fenceOf(judge.program); inFence {
		start = judge.source.fences[index].Opening
	}
	end := start
	if judge.program.Excerpt {
		end = line{text: judge.source.text.Line(start.Line), start: trace.Position{Line: start.Line, Column: 1}}.end()
	}
	return Claim{
		Span: trace.Span{File: judge.source.path, Start: start, End: end}, Verdict: NotRun,
		Unjudged: unjudged, IsMissed: unjudged > 0 || ending.Cause == trace.TooMuchTime,
		Reason: trace.Because("claim.not-run", trace.With{"cause": ending.Reason}),
	}
}

func modelsOf(results []trace.Result) []trace.Model {
	models := make([]trace.Model, len(results))
	for index, result := range results {
		models[index] = result.Model
	}
	return models
}
