package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// Bounds on what is read. No author writes down more.
const (
	mostLogs   = 2000
	longestLog = 20_000
	// mostSimilar bounds the search for a log that a claim shortens or alters.
	mostSimilar = 200
)

// output is one text that a log can print.
type output struct {
	text  string
	atoms []atom
	words []string
	// hasTwin is set when only case or punctuation tells it from another log of the same run.
	hasTwin bool
}

// printout is what one order prints, less the logs that have no words.
type printout struct {
	order   *trace.Order
	outputs []*output
	// indexes holds the place of each output among the order's logs.
	indexes []int
	// isPrefix is set when the program prints more than this.
	isPrefix bool
}

// vocabulary is what the given runs print. It is all that is needed to find the claims.
type vocabulary struct {
	known map[string]*output
	// printed holds each output of the printouts once, and byFirstWord the same by how they start.
	printed     []*output
	byFirstWord map[string][]*output
	printouts   []printout
	// unprinted holds the strings of the program that no log has.
	unprinted []*output
	// throws is set if a console may show an error, and isInexact if a value may be another in a real run.
	throws, isInexact bool
}

func newVocabulary(program document.Program, results []trace.Result) *vocabulary {
	vocabulary := &vocabulary{known: map[string]*output{}, byFirstWord: map[string][]*output{}}
	// Only a model that a rejection ends shows that there was one.
	vocabulary.throws = !slices.ContainsFunc(results, func(result trace.Result) bool {
		return result.Model.UnhandledRejectionIsFatal && len(result.Orders) > 0 && result.Orders[0].ForeignAPI == ""
	})
	isListed := map[*output]bool{}
	for _, result := range results {
		for index := range result.Orders {
			order := &result.Orders[index]
			// A run that the other host's API broke prints a fragment that nobody would claim.
			if order.ForeignAPI != "" {
				continue
			}
			vocabulary.throws = vocabulary.throws || order.End == trace.Threw
			vocabulary.isInexact = vocabulary.isInexact || isInexact(order)
			found := vocabulary.printout(order, trace.Span{})
			if len(found.outputs) == 0 || slices.ContainsFunc(vocabulary.printouts, found.equals) {
				continue
			}
			vocabulary.printouts = append(vocabulary.printouts, found)
			markTwins(found.outputs)
			for _, log := range found.outputs {
				if !isListed[log] {
					isListed[log], vocabulary.printed = true, append(vocabulary.printed, log)
					vocabulary.byFirstWord[firstWord(log.atoms[0])] = append(vocabulary.byFirstWord[firstWord(log.atoms[0])], log)
				}
			}
		}
	}
	for _, text := range stringsOf(program.Text) {
		if literal := vocabulary.output(text); len(literal.atoms) > 0 && !isListed[literal] && len(vocabulary.containing(literal.words)) == 0 {
			isListed[literal], vocabulary.unprinted = true, append(vocabulary.unprinted, literal)
		}
	}
	return vocabulary
}

// isInexact reports whether an order may print values that a real run would not.
func isInexact(order *trace.Order) bool { return len(order.Assumptions) > 0 || order.ReadsClock }

// firstWord is empty for an atom that others than its like can match.
func firstWord(first atom) string {
	if first.isOptional || first.kind == number {
		return ""
	}
	return first.word
}

func (vocabulary *vocabulary) output(text string) *output {
	if known := vocabulary.known[text]; known != nil {
		return known
	}
	log := &output{text: terminalStyle().ReplaceAllString(text[:min(len(text), longestLog)], "")}
	log.atoms = split(log.text)
	log.words = wordsOf(log.atoms)
	vocabulary.known[text] = log
	return log
}

// printout returns what an order prints, or if a call is given, what that call prints in it.
func (vocabulary *vocabulary) printout(order *trace.Order, call trace.Span) printout {
	found := printout{order: order, isPrefix: compare.IsCut(order) || len(order.Logs) > mostLogs}
	for index, log := range order.Logs[:min(len(order.Logs), mostLogs)] {
		if !call.IsZero() && log.Span != call {
			continue
		}
		if printed := vocabulary.output(log.Text); len(printed.atoms) > 0 {
			found.outputs, found.indexes = append(found.outputs, printed), append(found.indexes, index)
		}
	}
	return found
}

func (own printout) equals(other printout) bool {
	return own.isPrefix == other.isPrefix && slices.Equal(own.outputs, other.outputs)
}

func markTwins(logs []*output) {
	seen := map[string]*output{}
	for _, log := range logs {
		key := strings.Join(log.words, " ")
		switch twin := seen[key]; {
		case strings.ContainsAny(log.text, "{[") && len(log.words) != 1:
		case twin == nil:
			seen[key] = log
		case squeeze(twin.text) != squeeze(log.text):
			twin.hasTwin, log.hasTwin = true, true
		}
	}
}

func (vocabulary *vocabulary) similar() []*output {
	return vocabulary.printed[:min(len(vocabulary.printed), mostSimilar)]
}

// containing returns the logs that some words could be short for: "end" for "script end", and
// "timeout" for "setTimeout" or the other way round.
func (vocabulary *vocabulary) containing(words []string) []*output {
	const shortestPart = 4
	var found []*output
	for _, log := range vocabulary.similar() {
		isPart := len(words) == 1 && len(words[0]) >= shortestPart && words[0][0] > '9' && slices.ContainsFunc(log.words, func(word string) bool {
			return strings.HasPrefix(word, words[0]) || strings.HasSuffix(word, words[0]) || len(log.words) == 1 && words[0] == "set"+word
		})
		if len(words) > 0 && (isPart || isSubsequence(words, log.words)) {
			found = append(found, log)
		}
	}
	return found
}

var (
	quoted       = lazy.Regexp(`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|` + "`[^`]*`")
	substitution = lazy.Regexp(`\$\{[^}]*\}`)
)

// stringsOf returns the strings that some code spells out. They only tell a claim from other text,
// and say nothing about what the code does.
func stringsOf(code string) []string {
	var texts []string
	for _, literal := range quoted().FindAllString(withoutComments(code), mostSimilar) {
		texts = append(texts, substitution().Split(literal[1:len(literal)-1], -1)...)
	}
	return texts
}

func withoutComments(code string) string {
	blanked := []byte(code)
	for _, comment := range document.ScriptComments(code) {
		copy(blanked[comment.Start:], blank(code[comment.Start:comment.End]))
	}
	return string(blanked)
}
