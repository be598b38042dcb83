package compare

import "loop-lsp/internal/trace"

// unmatched stands for a log that the other order does not print.
const unmatched = -1

// logsByCall lists, for each call, the indexes of the logs that it printed.
func logsByCall(logs []trace.Log) map[trace.Span][]int {
	calls := map[trace.Span][]int{}
	for index, log := range logs {
		calls[log.Span] = append(calls[log.Span], index)
	}
	return calls
}

func textsAt(logs []trace.Log, indexes []int) []string {
	texts := make([]string, len(indexes))
	for position, index := range indexes {
		texts[position] = logs[index].Text
	}
	return texts
}

// pairTexts pairs what one call printed in two runs, and returns for each of these texts its index
// in those. Where one run printed nothing that the other did not, the text tells the logs apart:
// a call in a loop of callbacks prints the same things in another order. Otherwise the texts depend
// on the run, as elapsed times do, and the first log pairs with the first.
func pairTexts(these, those []string) []int {
	pairs := make([]int, len(these))
	inStep := true
	for index := range these {
		pairs[index] = unmatched
		if index < len(those) {
			pairs[index] = index
			inStep = inStep && these[index] == those[index]
		}
	}
	if inStep {
		return pairs
	}
	waiting := map[string][]int{}
	for index, text := range those {
		waiting[text] = append(waiting[text], index)
	}
	byText, found := make([]int, len(these)), 0
	for index, text := range these {
		byText[index] = unmatched
		if queue := waiting[text]; len(queue) > 0 {
			byText[index], waiting[text] = queue[0], queue[1:]
			found++
		}
	}
	if found == min(len(these), len(those)) {
		return byText
	}
	return pairs
}

// pairLogs returns, for each of these logs, the index of the same log in those.
func pairLogs(these, those []trace.Log) []int {
	pairs := make([]int, len(these))
	thoseByCall := logsByCall(those)
	for call, indexes := range logsByCall(these) {
		others := thoseByCall[call]
		for position, pair := range pairTexts(textsAt(these, indexes), textsAt(those, others)) {
			pairs[indexes[position]] = unmatched
			if pair != unmatched {
				pairs[indexes[position]] = others[pair]
			}
		}
	}
	return pairs
}

// firstDifference returns the first index at which two orders print different logs. When one order
// is the start of the other, that is the length of the shorter.
func firstDifference(pairs []int) int {
	for index, pair := range pairs {
		if pair != index {
			return index
		}
	}
	return len(pairs)
}

// sameOrder reports whether two runs print the same logs in the same order, whatever their text.
// Runs that a limit cut are compared as far as both go.
func sameOrder(this, that *trace.Order) bool {
	common := min(len(this.Logs), len(that.Logs))
	if len(this.Logs) != len(that.Logs) && (this.End != trace.Limit || that.End != trace.Limit) {
		return false
	}
	return firstDifference(pairLogs(this.Logs[:common], that.Logs[:common])) == common
}
