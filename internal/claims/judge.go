package claims

import (
	"slices"
	"strings"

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

	given []trace.Result
	// wordLimit bounds how much output is read, since no claim is longer than its passage.
	wordLimit int
	// marks is the punctuation that tells the logs apart.
	marks        string
	vocabularies map[spelling]*vocabulary
	benches      map[trace.ModuleKind]*bench
	// labelEnds spares each reading of a line the search for its label.
	labelEnds map[string][]int
}

// vocabulary is what the given runs print.
type vocabulary struct {
	words, lines map[string]bool
	printouts    []printout
}

func (vocabulary *vocabulary) hasAll(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !vocabulary.words[word] })
}

// bench holds the runs of every model as one module kind, whichever models the user has chosen to see.
type bench struct {
	// runs holds the models that can run the program, and main those that a reader would use today.
	runs           map[trace.Model]*trace.Result
	main, variants []trace.Model
}

func newJudge(source *Document, program document.Program, results []trace.Result, replay compare.Replay, passages []passage) *judge {
	judge := &judge{
		source: source, program: program, replay: replay, given: results,
		vocabularies: map[spelling]*vocabulary{}, benches: map[trace.ModuleKind]*bench{}, labelEnds: map[string][]int{},
	}
	for _, passage := range passages {
		size := 0
		for _, line := range passage.lines {
			size += len(line.text)
		}
		judge.wordLimit = max(judge.wordLimit, 2*size+1)
	}
	judge.marks = tellingMarks(results, judge.wordLimit)
	return judge
}

func (judge *judge) vocabulary(spelling spelling) *vocabulary {
	if known := judge.vocabularies[spelling]; known != nil {
		return known
	}
	vocabulary := &vocabulary{words: map[string]bool{}, lines: map[string]bool{}}
	for _, result := range judge.given {
		for index := range result.Orders {
			// A run that the other host's API broke prints a fragment that nobody would claim.
			if result.Orders[index].ForeignAPI != "" {
				continue
			}
			printout := judge.printout(&result.Orders[index], spelling)
			if len(printout.words) == 0 || slices.ContainsFunc(vocabulary.printouts, printout.equals) {
				continue
			}
			vocabulary.printouts = append(vocabulary.printouts, printout)
			for _, word := range printout.words {
				vocabulary.words[word] = true
			}
			for _, log := range printout.order.Logs[:printout.logs[len(printout.logs)-1]+1] {
				for line := range strings.Lines(log.Text[:min(len(log.Text), judge.wordLimit)]) {
					vocabulary.lines[spelling.key(line)] = true
				}
			}
		}
	}
	judge.vocabularies[spelling] = vocabulary
	return vocabulary
}

func (judge *judge) printout(order *trace.Order, spelling spelling) printout {
	printout := printout{order: order, isPrefix: compare.IsCut(order)}
	for index, log := range order.Logs {
		for _, word := range spelling.words(log.Text, judge.wordLimit) {
			printout.words, printout.logs = append(printout.words, word), append(printout.logs, index)
		}
		if len(printout.words) >= judge.wordLimit {
			printout.isPrefix = true
			break
		}
	}
	return printout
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
		printout := judge.printout(order, listing.reading.spelling)
		holds, decidingLog := listing.compare(printout)
		sure := compare.SureLogs(result, order)
		isSure := decidingLog < sure || sure == len(order.Logs) && !compare.IsCut(order) && result.Exhaustive && len(order.Assumptions) == 0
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

// compare reports whether an order prints what is listed, and the index of the log that settles
// the matter. That is past the last log when it rests on nothing more being printed.
func (listing *listing) compare(printout printout) (holds bool, decidingLog int) {
	end := len(printout.order.Logs)
	if listing.extent == excerpt {
		return isSubsequence(listing.words, printout.words), end
	}
	for index, word := range listing.words {
		if index == len(printout.words) {
			return false, end
		}
		if word != printout.words[index] {
			return false, printout.logs[index]
		}
	}
	count := len(listing.words)
	switch {
	case listing.extent == opening:
		return true, printout.logs[count-1]
	case count < len(printout.words):
		return false, printout.logs[count]
	}
	return true, end
}

// holders returns those of some models in which a listing stands at least as well as given.
func (judge *judge) holders(listing *listing, bench *bench, models []trace.Model, least standing) []trace.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model trace.Model) bool {
		return judge.standing(listing, bench.runs[model]) < least
	})
}
