package claims

import (
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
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
		return hearing.wrong(refuted, holdsIn(possible))
	case slices.Equal(slices.DeleteFunc(slices.Clone(hearing.nearby.models), isVariant), possible):
		return hearing.holds(possible)
	}
	claim := hearing.refutation(OneRuntime, trace.Because("claim.only-in", trace.With{"models": message.Models(possible)}), refuted)
	claim.Fixes = hearing.noteFix(remarkIn(possible...))
	return claim
}

func holdsIn(models []trace.Model) trace.Reason {
	return trace.Because("claim.holds-in", trace.With{"models": message.Models(models)})
}

func remarkIn(models ...trace.Model) trace.Reason {
	return trace.Because("claim.remark-in", trace.With{"models": message.Models(models)})
}

// holds gives the verdict on a claim that each of the models can print.
func (hearing *hearing) holds(models []trace.Model) Claim {
	racing := without(models, hearing.holding(models, always))
	switch {
	case len(racing) == 0 && hearing.hasStrayLine():
		return Claim{Verdict: Unsure, Reason: trace.Because("claim.stray-line", nil)}
	case len(racing) == 0:
		return Claim{Verdict: Right, Reason: trace.Because("claim.right", trace.With{"models": message.Models(models)})}
	case hearing.listing.admitsRace():
		return Claim{Verdict: Right, Reason: trace.Because("claim.right-race", trace.With{"models": message.Models(models)})}
	}
	result := hearing.bench.runs[racing[0]]
	claim := Claim{Verdict: Race, Fixes: hearing.noteFix(trace.Because("claim.remark-varies", nil))}
	for index := range result.Orders {
		order := &result.Orders[index]
		if holds, _ := hearing.listing.compare(hearing.printout(order, hearing.listing.reading.spelling)); holds {
			continue
		}
		name, output := message.Model(result.Model), hearing.outputOf(order)
		claim.Reason = trace.Because("claim.race-usually", trace.With{"model": name, "output": output})
		if index > 0 {
			claim.Reason = trace.Because("claim.race-when", trace.With{"model": name, "output": output, "cause": explain.Race(order)})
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
	reason := trace.Because("claim.not-simulated", trace.With{"model": message.Model(model)})
	if result := hearing.bench.runs[model]; result != nil {
		switch usual := &result.Orders[0]; {
		case len(usual.Assumptions) > 0:
			reason = trace.Because("claim.assumed", trace.With{"assumption": usual.Assumptions[0].Reason})
		case compare.IsCut(usual):
			reason = trace.Because("claim.stops-early", trace.With{"cause": usual.Reason})
		default:
			reason = trace.Because("claim.unexplored", nil)
		}
	}
	return Claim{Verdict: Unsure, Reason: reason}
}

// holdsElsewhere gives the verdict on a claim that none of its models prints.
func (hearing *hearing) holdsElsewhere() Claim {
	var asides []trace.Reason
	if hearing.named.kind == trace.AutomaticKind && hearing.program.Language != trace.HTML {
		kind := compare.OtherKind(hearing.ownKind())
		if holders := hearing.holders(hearing.listing, hearing.judge.bench(kind), hearing.models, sometimes); len(holders) > 0 {
			asKind := explain.Kind(holders[len(holders)-1], kind)
			switch {
			case hearing.kindIsFixed():
				asides = append(asides, trace.Because("claim.would-hold", trace.With{"kind": asKind}))
			case hearing.nearby.kind == kind:
				return Claim{Verdict: Right, Reason: trace.Because("claim.right-as-kind", trace.With{"kind": asKind})}
			default:
				claim := hearing.refutation(OneModuleKind, trace.Because("claim.only-as-kind", trace.With{"kind": asKind}), hearing.models)
				claim.Fixes = append(hearing.noteFix(asKind), claim.Fixes...)
				return claim
			}
		}
	}
	for _, release := range hearing.holding(hearing.bench.variants, sometimes) {
		if !slices.ContainsFunc(hearing.models, func(model trace.Model) bool { return model.Name == release.Baseline }) {
			continue
		}
		if hearing.allowsOlder() {
			return hearing.holds([]trace.Model{release})
		}
		claim := hearing.refutation(OnlyOn(release), trace.Because("claim.only-on-release", trace.With{"model": message.Model(release)}), hearing.models)
		if len(hearing.named.models) == 0 {
			claim.Fixes = append(claim.Fixes, hearing.noteFix(remarkIn(release))...)
		}
		return claim
	}
	if others := hearing.holding(without(hearing.bench.main, hearing.models), sometimes); len(others) > 0 {
		asides = append(asides, holdsIn(others))
	}
	return hearing.wrong(hearing.models, asides...)
}

// allowsOlder reports whether the author may mean an old release. A version in the label outweighs the text nearby.
func (hearing *hearing) allowsOlder() bool {
	ownWords := hearing.listing.ownWords()
	return hearing.named.allowsOlder || formerly().MatchString(contrast().ReplaceAllString(ownWords, "")) ||
		hearing.nearby.allowsOlder && !readScope(ownWords).hasVersion
}

// kindIsFixed reports whether the fence's tag or the file's extension leaves the reader no choice.
func (hearing *hearing) kindIsFixed() bool {
	return hearing.program.ModuleKind != trace.AutomaticKind ||
		slices.Contains([]string{".mjs", ".cjs", ".mts", ".cts"}, path.Ext(hearing.program.Path))
}

func (hearing *hearing) wrong(models []trace.Model, asides ...trace.Reason) Claim {
	claim := hearing.refutation(Wrong, trace.Because("claim.wrong", nil), models)
	claim.Reason = message.Sentences(append([]trace.Reason{claim.Reason}, asides...)...)
	return claim
}

// refutation follows a sentence with what the models print, and offers each such order as a fix.
func (hearing *hearing) refutation(verdict Verdict, sentence trace.Reason, models []trace.Model) Claim {
	claim := Claim{Verdict: verdict, Reason: sentence}
	groups := groupByOutput(hearing.bench, models)
	for _, group := range groups {
		names, count, output := message.Models(group.models), trace.Count(len(group.models)), hearing.outputOf(group.order)
		prints := trace.Because("claim.prints", trace.With{"models": names, "count": count, "output": output})
		if group.races {
			prints = trace.Because("claim.usually-prints", trace.With{"models": names, "count": count, "output": output})
		}
		title := trace.Because("claim.replace", nil)
		if len(groups) > 1 {
			title = trace.Because("claim.replace-in", trace.With{"models": names})
		}
		claim.Reason = message.Sentences(claim.Reason, prints)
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
func (hearing *hearing) outputOf(order *trace.Order) trace.Argument {
	const most, width = 20, 40
	if len(order.Logs) == 0 {
		return trace.Because("claim.nothing", nil)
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
	output := trace.Code(strings.Join(texts, ", "))
	if end < len(order.Logs) {
		return trace.Because("claim.and-more", trace.With{"output": output})
	}
	return output
}

// firstMisplaced points at the log where an order first departs from the claim.
func (hearing *hearing) firstMisplaced(order *trace.Order) []findings.Related {
	_, index := hearing.listing.compare(hearing.printout(order, hearing.listing.reading.spelling))
	if index >= len(order.Logs) || order.Logs[index].Span.IsZero() {
		return nil
	}
	return []findings.Related{{
		Span:   hearing.program.SpanToDocument(order.Logs[index].Span),
		Reason: trace.Because("claim.misplaced", trace.With{"position": trace.Number(index + 1)}),
	}}
}

func without(models, others []trace.Model) []trace.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model trace.Model) bool { return slices.Contains(others, model) })
}
