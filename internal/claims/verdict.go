package claims

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/report"
	"loop-lsp/internal/trace"
)

// hearing is the judging of one listing.
//
// What the list's own label names is what it is judged on. What the text further around names can
// only excuse it: a section about Node 10 makes a Node 10 order right, but no other order wrong.
type hearing struct {
	*judge
	listing       *listing
	named, nearby scope
	bench         *bench
	// models are those that the claim is about.
	models []trace.Model
}

// hear gives a listing its verdict, and reports false if it turns out to claim nothing.
func (judge *judge) hear(listing listing, hasReality bool) (Claim, bool) {
	ownWords := listing.ownWords()
	hearing := &hearing{
		judge: judge, listing: &listing,
		named: readScope(contrast().ReplaceAllString(ownWords, "")), nearby: readScope(listing.nearbyWords()),
	}
	hearing.bench = judge.bench(hearing.named.kind)
	if hearing.models = hearing.named.models; len(hearing.models) == 0 {
		hearing.models = hearing.bench.main
	}
	if len(hearing.bench.main) == 0 {
		return Claim{}, false
	}
	claim := hearing.decide()
	claim.Span = listing.span(judge.source.path)
	if listing.extent == excerpt && !claim.Verdict.Fails() {
		return Claim{}, false
	}
	if claim.Verdict == Right {
		return claim, true
	}
	isAboutOther := hearing.named.unmodelled ||
		listing.passage.isFurther && len(hearing.named.models) == 0 && hearing.named.kind == trace.AutomaticKind
	isWish := hasReality && listing.isExpectation()
	return claim, !isAboutOther && !isWish && listing.isAsserted()
}

func (hearing *hearing) holding(models []trace.Model, least standing) []trace.Model {
	return hearing.holders(hearing.listing, hearing.bench, models, least)
}

func (hearing *hearing) decide() Claim {
	possible, notRefuted := hearing.holding(hearing.models, rarely), hearing.holding(hearing.models, unknown)
	refuted := without(hearing.models, notRefuted)
	switch {
	case len(possible) == len(hearing.models):
		return hearing.holds(possible)
	case len(refuted) == 0 || len(possible) == 0 && len(notRefuted) > 0:
		return hearing.unsure(without(notRefuted, possible)[0])
	case len(possible) == 0:
		return hearing.holdsElsewhere()
	case len(hearing.named.models) > 0:
		return hearing.wrong(refuted, " It holds in "+report.Names(possible)+".")
	case slices.Equal(without(hearing.nearby.models, []trace.Model{model.Node10}), possible):
		return hearing.holds(possible)
	}
	claim := hearing.refutation(OneRuntime, "The claimed output holds only in "+report.Names(possible)+".", refuted)
	claim.Fixes = hearing.noteFix("in " + report.Names(possible))
	return claim
}

// holds gives the verdict on a claim that each of the models can print.
func (hearing *hearing) holds(models []trace.Model) Claim {
	racing := without(models, hearing.holding(models, always))
	switch {
	case len(racing) == 0 && hearing.hasStrayLine():
		return Claim{Verdict: Unsure, Message: "The logs are in the right order, but the block also has a line that the program does not log."}
	case len(racing) == 0:
		return Claim{Verdict: Right, Message: "The claimed output is right in " + report.Names(models) + "."}
	case hearing.listing.admitsRace():
		return Claim{Verdict: Right, Message: "The claimed output is one of the orders in " + report.Names(models) + ", as the text says."}
	}
	result := hearing.bench.runs[racing[0]]
	claim := Claim{Verdict: Race, Fixes: hearing.noteFix("the order may vary")}
	for index := range result.Orders {
		order := &result.Orders[index]
		if holds, _ := hearing.listing.compare(hearing.printout(order, hearing.listing.reading.spelling)); holds {
			continue
		}
		name := report.Name(result.Model)
		claim.Message = fmt.Sprintf("The claimed output is one side of a race: %s usually prints %s.", name, hearing.outputOf(order))
		if index > 0 {
			claim.Message = fmt.Sprintf("The claimed output is one side of a race: %s prints %s when %s.", name, hearing.outputOf(order), hearing.bench.report.RaceReason(order))
		}
		claim.Related = hearing.firstMisplaced(order)
		break
	}
	return claim
}

// hasStrayLine reports whether a fence goes on with a line that is neither output nor a label.
func (hearing *hearing) hasStrayLine() bool {
	listing := hearing.listing
	if !listing.passage.isFence || listing.isLast {
		return false
	}
	last := listing.items[len(listing.items)-1].start.Line
	for _, line := range listing.passage.lines {
		if line.start.Line > last && len(listing.reading.spelling.words(line.text, 1)) > 0 && !note().MatchString(line.text) {
			_, isItem := hearing.readItem(line, listing.reading, nil)
			return !isItem && !isLabel(line.text) && !admitsRace(line.text)
		}
	}
	return false
}

func (hearing *hearing) unsure(model trace.Model) Claim {
	reason := report.Name(model) + " is not simulated for this program"
	if result := hearing.bench.runs[model]; result != nil {
		switch usual := &result.Orders[0]; {
		case len(usual.Assumptions) > 0:
			reason = "it rests on an assumption: " + strings.TrimSuffix(message.Plain(usual.Assumptions[0].Reason), ".")
		case report.IsCut(usual):
			reason = "the simulation stops early: " + message.Plain(usual.Reason)
		default:
			reason = "not every order was explored"
		}
	}
	return Claim{Verdict: Unsure, Message: "The claimed output cannot be checked, as " + message.Shorten(reason, 200) + "."}
}

// holdsElsewhere gives the verdict on a claim that none of its models prints.
func (hearing *hearing) holdsElsewhere() Claim {
	aside := ""
	if hearing.named.kind == trace.AutomaticKind && hearing.program.Language != trace.HTML {
		kind := report.OtherKind(hearing.ownKind())
		if holders := hearing.holders(hearing.listing, hearing.judge.bench(kind), hearing.models, sometimes); len(holders) > 0 {
			asKind := report.KindName(holders[len(holders)-1], kind)
			switch {
			case hearing.kindIsFixed():
				aside = " It would hold " + asKind + "."
			case hearing.nearby.kind == kind:
				return Claim{Verdict: Right, Message: "The claimed output is right " + asKind + "."}
			default:
				claim := hearing.refutation(OneModuleKind, "The claimed output holds only "+asKind+".", hearing.models)
				claim.Fixes = append(hearing.noteFix(asKind), claim.Fixes...)
				return claim
			}
		}
	}
	node10 := []trace.Model{model.Node10}
	if slices.Contains(hearing.models, model.Node) && len(hearing.holding(node10, sometimes)) > 0 {
		if hearing.allowsNode10() {
			return hearing.holds(node10)
		}
		claim := hearing.refutation(Node10Only, "The claimed output holds only on Node 10.", hearing.models)
		if len(hearing.named.models) == 0 {
			claim.Fixes = append(claim.Fixes, hearing.noteFix("in Node 10")...)
		}
		return claim
	}
	if others := hearing.holding(without(hearing.bench.main, hearing.models), sometimes); len(others) > 0 {
		aside += " It holds in " + report.Names(others) + "."
	}
	return hearing.wrong(hearing.models, aside)
}

// allowsNode10 reports whether the author may mean Node 10. A version in the label outweighs the text nearby.
func (hearing *hearing) allowsNode10() bool {
	ownWords := hearing.listing.ownWords()
	return hearing.named.allowsNode10 || formerly().MatchString(contrast().ReplaceAllString(ownWords, "")) ||
		hearing.nearby.allowsNode10 && !readScope(ownWords).hasVersion
}

// kindIsFixed reports whether the fence's tag or the file's extension leaves the reader no choice.
func (hearing *hearing) kindIsFixed() bool {
	return hearing.program.ModuleKind != trace.AutomaticKind ||
		slices.Contains([]string{".mjs", ".cjs", ".mts", ".cts"}, path.Ext(hearing.program.Path))
}

func (hearing *hearing) wrong(models []trace.Model, aside string) Claim {
	claim := hearing.refutation(Wrong, "The claimed output is wrong.", models)
	claim.Message += aside
	return claim
}

// refutation follows a sentence with what the models print, and offers each such order as a fix.
func (hearing *hearing) refutation(verdict Verdict, sentence string, models []trace.Model) Claim {
	claim := Claim{Verdict: verdict, Message: sentence}
	groups := groupByOutput(hearing.bench, models)
	for _, group := range groups {
		verb, title := "prints", "Replace with the real output"
		if len(group.models) > 1 {
			verb = "print"
		}
		if group.races {
			verb = "usually " + verb
		}
		if len(groups) > 1 {
			title += " in " + report.Names(group.models)
		}
		names := report.Names(group.models)
		claim.Message += fmt.Sprintf(" %s %s %s.", strings.ToUpper(names[:1])+names[1:], verb, hearing.outputOf(group.order))
		claim.Fixes = append(claim.Fixes, hearing.replacementFix(title, group.order)...)
	}
	claim.Related = hearing.firstMisplaced(groups[0].order)
	return claim
}

// outputGroup is the models whose usual orders print the same.
type outputGroup struct {
	models []trace.Model
	order  *trace.Order
	races  bool
}

func groupByOutput(bench *bench, models []trace.Model) []outputGroup {
	var groups []outputGroup
	for _, model := range models {
		orders := bench.runs[model].Orders
		index := slices.IndexFunc(groups, func(group outputGroup) bool {
			return slices.EqualFunc(group.order.Logs, orders[0].Logs, func(a, b trace.Log) bool { return a.Text == b.Text })
		})
		if index < 0 {
			index, groups = len(groups), append(groups, outputGroup{order: &orders[0]})
		}
		groups[index].models = append(groups[index].models, model)
		groups[index].races = groups[index].races || len(orders) > 1 && !orders[1].Rare
	}
	return groups
}

// outputOf lists what an order prints. Of a long one it gives the part where the claim goes wrong.
func (hearing *hearing) outputOf(order *trace.Order) string {
	const most, width = 20, 40
	if len(order.Logs) == 0 {
		return "nothing"
	}
	_, deciding := hearing.listing.compare(hearing.printout(order, hearing.listing.reading.spelling))
	start := max(0, min(deciding-most/2, len(order.Logs)-most))
	end := min(len(order.Logs), start+most)
	var texts []string
	if start > 0 {
		texts = append(texts, "…")
	}
	for _, log := range order.Logs[start:end] {
		texts = append(texts, message.Shorten(log.Text, width))
	}
	if end < len(order.Logs) {
		return strings.Join(texts, ", ") + " and more"
	}
	return strings.Join(texts, ", ")
}

// firstMisplaced points at the log where an order first departs from the claim.
func (hearing *hearing) firstMisplaced(order *trace.Order) []report.Related {
	_, index := hearing.listing.compare(hearing.printout(order, hearing.listing.reading.spelling))
	if index >= len(order.Logs) || order.Logs[index].Span.IsZero() {
		return nil
	}
	return []report.Related{{
		Span:    hearing.program.SpanToDocument(order.Logs[index].Span),
		Message: fmt.Sprintf("The orders part here: this log is #%d.", index+1),
	}}
}

func without(models, others []trace.Model) []trace.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model trace.Model) bool { return slices.Contains(others, model) })
}
