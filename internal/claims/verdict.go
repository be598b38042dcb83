package claims

import (
	"cmp"
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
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
	claim  Claim
}

// hear gives a listing its verdict, whatever its author meant by it.
func (judge *judge) hear(listing *listing) *hearing {
	hearing := &hearing{
		judge: judge, listing: listing,
		named: readScope(contrast().ReplaceAllString(listing.ownWords(), "")), nearby: readScope(listing.nearbyWords()),
	}
	if len(hearing.nearby.models) == 0 {
		hearing.nearby.models = readScope(strings.Join(listing.laterWords(), "\n")).models
	}
	if len(hearing.nearby.models) == 0 && windowName().MatchString(listing.nearbyWords()+strings.Join(listing.laterWords(), "\n")+listing.earlier+judge.program.Text) {
		hearing.nearby.models = []trace.Model{modelOf(model.PageHost, today)}
	}
	hearing.nearby.allowsOlder = hearing.nearby.allowsOlder || readScope(strings.Join(listing.laterWords(), "\n")).allowsOlder
	hearing.bench = judge.bench(hearing.named.kind)
	if browser := modelOf(model.PageHost, today); len(hearing.named.models) == 0 && hearing.bench.runs[browser] != nil && listing.isPasted() {
		hearing.named.models = []trace.Model{browser}
	}
	if hearing.models = hearing.named.models; len(hearing.models) == 0 {
		hearing.models = hearing.bench.main
	}
	switch {
	case len(hearing.models) == 0:
		hearing.claim = hearing.unsure(judge.given[0].Model)
	case listing.extent > nothing:
		hearing.claim = hearing.decide()
	case compare.IsCut(&judge.bench(trace.AutomaticKind).usual().Orders[0]):
		hearing.claim = hearing.unsure(judge.bench(trace.AutomaticKind).usual().Model)
	default:
		hearing.claim = Claim{Verdict: PassedOver}
	}
	hearing.claim.Span, hearing.claim.IsWhole = listing.span(), listing.extent > excerpt
	return hearing
}

// isPasted reports whether a list was copied from a browser's developer tools.
func (listing *listing) isPasted() bool {
	text := listing.text
	if listing.kind != fence && len(listing.rows) > 0 {
		end := listing.rows[len(listing.rows)-1].end
		for _, aside := range listing.asides {
			end = max(end, aside.end)
		}
		text = text[listing.rows[0].start:end]
	}
	return developerTools().MatchString(stackLine().ReplaceAllString(text, ""))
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
	claim.Fixes = hearing.remarkFix(hearing.remarksFor(hearing.listing, hearing.bench, possible)...)
	return claim
}

func holdsIn(models []trace.Model) trace.Reason {
	return trace.Because("claim.holds-in", trace.With{"models": message.Models(models)})
}

// holds gives the verdict on a claim that each of the models can print.
func (hearing *hearing) holds(models []trace.Model) Claim {
	racing := without(models, hearing.holding(models, always))
	switch {
	case len(racing) == 0 && hearing.listing.hasStray:
		return Claim{Verdict: Unsure, Reason: trace.Because("claim.stray-line", nil)}
	case slices.ContainsFunc(hearing.listing.values, func(value piece) bool { return value.kind == guessed }):
		return Claim{Verdict: Unsure, Reason: trace.Because("claim.guessed", nil)}
	case len(racing) == 0 && hearing.listing.extent == excerpt && hearing.listing.call.IsZero():
		return Claim{Verdict: Right, Reason: trace.Because("claim.right-part", trace.With{"models": message.Models(models)})}
	case len(racing) == 0:
		return Claim{Verdict: Right, Reason: trace.Because("claim.right", trace.With{"models": message.Models(models)})}
	case hearing.listing.admitsRace():
		return Claim{Verdict: Right, Reason: trace.Because("claim.right-race", trace.With{"models": message.Models(models)})}
	}
	result := hearing.bench.runs[racing[0]]
	claim := Claim{Verdict: Race, Fixes: hearing.remarkFix(trace.Because("claim.remark-varies", nil))}
	for index := range result.Orders {
		order := &result.Orders[index]
		if holds, _ := hearing.compare(order); holds {
			continue
		}
		name, output := message.Model(result.Model), hearing.outputOf(order)
		claim.Reason = trace.Because("claim.race-usually", trace.With{"even": trace.Flag(result.IsEven), "model": name, "output": output})
		if index > 0 {
			claim.Reason = trace.Because("claim.race-when", trace.With{"model": name, "output": output, "cause": explain.Race(order)})
		}
		claim.Related = hearing.firstMisplaced(order)
		break
	}
	return claim
}

func (hearing *hearing) unsure(model trace.Model) Claim {
	reason := trace.Because("claim.not-simulated", trace.With{"model": message.Model(model)})
	if result := hearing.bench.runs[model]; result != nil {
		switch usual := &result.Orders[0]; {
		case len(usual.Assumptions) > 0:
			reason = trace.Because("claim.assumed", trace.With{"assumption": usual.Assumptions[0].Reason})
		case usual.ReadsClock && hearing.listing.disputesValue:
			reason = trace.Because("claim.reads-clock", nil)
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
				claim.Fixes = append(hearing.remarkFix(append([]trace.Reason{asKind}, hearing.remarksFor(hearing.listing, hearing.judge.bench(kind), holders)...)...), claim.Fixes...)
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
			claim.Fixes = append(claim.Fixes, hearing.remarkFix(hearing.remarksFor(hearing.listing, hearing.bench, []trace.Model{release})...)...)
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
	return hearing.program.ModuleKind != trace.AutomaticKind || project.KindByName(hearing.program.Path) != trace.AutomaticKind
}

func (hearing *hearing) wrong(models []trace.Model, asides ...trace.Reason) Claim {
	claim := hearing.refutation(Wrong, trace.Because("claim.wrong", nil), models)
	claim.Reason = message.Sentences(append([]trace.Reason{claim.Reason}, asides...)...)
	return claim
}

// refutation follows a sentence with what the models print, and offers each such order as a fix.
func (hearing *hearing) refutation(verdict Verdict, sentence trace.Reason, models []trace.Model) Claim {
	claim := Claim{Verdict: verdict, Reason: sentence}
	groups := groupByOutput(hearing.bench, models, hearing.listing.call)
	for _, group := range groups {
		names, count, output := message.Models(group.models), trace.Count(len(group.models)), hearing.outputOf(group.order)
		prints := trace.Because("claim.prints", trace.With{"models": names, "count": count, "output": output})
		if group.races {
			isEven := slices.ContainsFunc(group.models, func(model trace.Model) bool { return hearing.bench.runs[model].IsEven })
			prints = trace.Because("claim.usually-prints", trace.With{"even": trace.Flag(isEven), "models": names, "count": count, "output": output})
		}
		claim.Reason = message.Sentences(claim.Reason, prints)
	}
	claim.Fixes = hearing.replacements(groups)
	claim.Related = hearing.firstMisplaced(groups[0].order)
	return claim
}

// outputGroup is the models whose usual orders print the same.
type outputGroup struct {
	models []trace.Model
	order  *trace.Order
	races  bool
}

// logsOf returns the logs of an order, or if a call is given, those of that call.
func logsOf(order *trace.Order, call trace.Span) []trace.Log {
	if call.IsZero() {
		return order.Logs
	}
	return slices.DeleteFunc(slices.Clone(order.Logs), func(log trace.Log) bool { return log.Span != call })
}

func groupByOutput(bench *bench, models []trace.Model, call trace.Span) []outputGroup {
	var groups []outputGroup
	printsSame := func(a, b *trace.Order) bool {
		return slices.EqualFunc(logsOf(a, call), logsOf(b, call), func(a, b trace.Log) bool { return a.Text == b.Text })
	}
	for _, model := range models {
		orders := bench.runs[model].Orders
		index := slices.IndexFunc(groups, func(group outputGroup) bool {
			return printsSame(group.order, &orders[0])
		})
		if index < 0 {
			index, groups = len(groups), append(groups, outputGroup{order: &orders[0]})
		}
		groups[index].models = append(groups[index].models, model)
		groups[index].races = groups[index].races || len(orders) > 1 && !orders[1].Rare && !printsSame(&orders[0], &orders[1])
	}
	return groups
}

// outputOf lists what an order prints. Of a long one it gives the part where the claim goes wrong.
func (hearing *hearing) outputOf(order *trace.Order) trace.Argument {
	const most, width = 20, 40
	logs := logsOf(order, hearing.listing.call)
	if len(logs) == 0 {
		return trace.Because("claim.nothing", nil)
	}
	_, deciding := hearing.compare(order)
	start := max(0, min(deciding-most/2, len(logs)-most))
	end := min(len(logs), start+most)
	var texts []string
	if start > 0 {
		texts = append(texts, "…")
	}
	for _, log := range logs[start:end] {
		texts = append(texts, cmp.Or(message.Shorten(oneLine(log.Text), width), `""`))
	}
	output := trace.Code(strings.Join(texts, ", "))
	if end < len(logs) {
		return trace.Because("claim.and-more", trace.With{"output": output})
	}
	return output
}

// firstMisplaced points at the log where an order first departs from the claim.
func (hearing *hearing) firstMisplaced(order *trace.Order) []findings.Related {
	_, index := hearing.compare(order)
	if index >= len(order.Logs) || !hearing.listing.call.IsZero() || order.Logs[index].Span.IsZero() {
		return nil
	}
	return []findings.Related{{
		Span:   hearing.program.SpanToDocument(order.Logs[index].Span),
		Reason: trace.Because("claim.misplaced", trace.With{"position": trace.Number(index + 1)}),
	}}
}

func (hearing *hearing) compare(order *trace.Order) (holds bool, decidingLog int) {
	return hearing.listing.compare(hearing.vocabulary.printout(order, hearing.listing.call))
}

func without(models, others []trace.Model) []trace.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model trace.Model) bool { return slices.Contains(others, model) })
}
