package claims

import (
	"slices"
	"sync"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// judge holds the runs of one program, and makes more of them as verdicts need them.
type judge struct {
	source  *Document
	program document.Program
	replay  compare.Replay
	err     error

	passages   []*passage
	given      []trace.Result
	vocabulary *vocabulary
	benches    map[trace.ModuleKind]*bench
	// code is the program's text, and calls are its console calls, also by the line on which they end.
	code        *document.Text
	calls       []trace.Span
	callsByLine map[int][]trace.Span
	codeWords   func() []string
}

// bench holds the runs of every model as one module kind, whichever models the user has chosen to see.
type bench struct {
	// runs holds the models that can run the program, and main those that a reader would use today.
	runs           map[trace.Model]*trace.Result
	main, variants []trace.Model
	timeout        trace.Ending
}

func newJudge(source *Document, program document.Program, results []trace.Result, replay compare.Replay, passages []*passage) *judge {
	judge := &judge{
		source: source, program: program, replay: replay, passages: passages, given: results, vocabulary: newVocabulary(program, results),
		benches: map[trace.ModuleKind]*bench{}, code: document.NewText(program.Text), callsByLine: map[int][]trace.Span{},
	}
	judge.codeWords = sync.OnceValue(func() []string { return wordsOf(split(withoutComments(program.Text))) })
	add := func(call trace.Span) {
		if line := call.End.Line; call.File == program.Path && !slices.Contains(judge.callsByLine[line], call) {
			judge.calls, judge.callsByLine[line] = append(judge.calls, call), append(judge.callsByLine[line], call)
		}
	}
	for _, result := range results {
		for _, call := range result.ConsoleCalls {
			add(call)
		}
	}
	for _, printout := range judge.vocabulary.printouts {
		for _, index := range printout.indexes {
			add(printout.order.Logs[index].Span)
		}
	}
	return judge
}

// bench returns the runs as a module kind, where the automatic kind is that of the given results.
func (judge *judge) bench(kind trace.ModuleKind) *bench {
	ownKind := judge.ownKind()
	if kind == trace.AutomaticKind || judge.program.Language == trace.HTML {
		kind = ownKind
	}
	if known := judge.benches[kind]; known != nil {
		return known
	}
	var results []trace.Result
	for _, model := range judge.program.Models(model.All()) {
		index := slices.IndexFunc(judge.given, func(result trace.Result) bool { return result.Model == model })
		if index >= 0 && kind == ownKind {
			results = append(results, judge.given[index])
		} else if result, err := judge.replay(model, kind, trace.Orders, nil); err != nil {
			judge.err = err
		} else {
			results = append(results, result)
		}
	}
	judge.benches[kind] = newBench(judge.program, results)
	return judge.benches[kind]
}

func newBench(program document.Program, results []trace.Result) *bench {
	bench := &bench{runs: map[trace.Model]*trace.Result{}}
	for _, result := range results {
		for _, order := range result.Orders {
			if order.Cause == trace.TooMuchTime {
				bench.timeout = order.Ending
			}
		}
	}
	for _, view := range compare.New(program, results).Shown {
		bench.runs[view.Model] = &view.Result
		if isVariant(view.Model) {
			bench.variants = append(bench.variants, view.Model)
		} else {
			bench.main = append(bench.main, view.Model)
		}
	}
	return bench
}

// usual returns the result of the first main model, of which there must be one.
func (bench *bench) usual() *trace.Result { return bench.runs[bench.main[0]] }

func (judge *judge) ownKind() trace.ModuleKind {
	for _, result := range judge.given {
		if result.ModuleKind != trace.AutomaticKind {
			return result.ModuleKind
		}
	}
	return trace.AutomaticKind
}

// standing is how a listing fares in one model.
type standing int

const (
	never standing = iota
	unknown
	rarely
	sometimes
	always
)

func (judge *judge) standing(listing *listing, result *trace.Result) standing {
	if result == nil {
		return unknown
	}
	found, contradicted, doubted := never, false, false
	for index := range result.Orders {
		order := &result.Orders[index]
		holds, decidingLog := listing.compare(judge.vocabulary.printout(order, listing.call))
		sure := compare.SureLogs(result, order)
		isSure := decidingLog < sure || sure == len(order.Logs) && !compare.IsCut(order) && result.Exhaustive && len(order.Assumptions) == 0
		if !holds && listing.disputesValue && (isInexact(order) || compare.IsCut(order)) {
			isSure = false
		}
		doubted = doubted || !isSure
		switch {
		case holds && order.Rare:
			found = max(found, rarely)
		case holds:
			found = always
		case !order.Rare && isSure:
			contradicted = true
		}
	}
	switch {
	case found == always && contradicted:
		return sometimes
	case doubted:
		return unknown
	}
	return found
}

// holdsToday reports whether a reader could see a listing in one of the main models.
func (judge *judge) holdsToday(listing *listing) bool {
	bench := judge.bench(trace.AutomaticKind)
	return len(judge.holders(listing, bench, bench.main, sometimes)) > 0
}

// timedOut returns the ending of a run that the wall clock stopped. What such a run shows differs
// from one time to the next, so nothing is judged by it.
func (judge *judge) timedOut() (trace.Ending, bool) {
	for _, bench := range judge.benches {
		if bench.timeout.Cause != "" {
			return bench.timeout, true
		}
	}
	return trace.Ending{}, false
}

// holders returns those of some models in which a listing stands at least as well as given.
func (judge *judge) holders(listing *listing, bench *bench, models []trace.Model, least standing) []trace.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model trace.Model) bool {
		return judge.standing(listing, bench.runs[model]) < least
	})
}
