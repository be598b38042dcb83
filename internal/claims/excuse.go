package claims

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// claims hears every listing, and then passes over those that their author may not have meant.
func (judge *judge) claims() []Claim {
	if claim, isNotRun := judge.notRun(newBench(judge.program, judge.given)); isNotRun {
		return claim
	}
	var hearings []*hearing
	for _, listing := range judge.allListings() {
		if len(judge.bench(trace.AutomaticKind).main) > 0 {
			hearings = append(hearings, judge.hear(&listing))
		}
	}
	if ending, isLate := judge.timedOut(); isLate {
		return []Claim{judge.notRunBecause(ending)}
	}
	var claims []Claim
	for _, hearing := range hearings {
		if claim, stands := hearing.settle(hearings); stands {
			claims = append(claims, claim)
		}
	}
	return claims
}

// settle weighs a verdict against the other listings of its program and the words around it.
func (hearing *hearing) settle(all []*hearing) (Claim, bool) {
	listing, claim := hearing.listing, hearing.claim
	others := slices.DeleteFunc(slices.Clone(all), hearing.is)
	// An author who gives two orders of a race shows that it is one.
	if claim.Verdict == Race && slices.ContainsFunc(others, hearing.isOtherSide) {
		claim = Claim{Span: claim.Span, IsWhole: claim.IsWhole, Verdict: Right, Reason: trace.Because("claim.right-race", trace.With{"models": message.Models(hearing.models)})}
	}
	isRight := claim.Verdict == Right
	doubt := listing.doubt
	switch {
	case listing.isNarration && slices.ContainsFunc(others, isPlainlyWhole):
		return claim, false
	case isRight && listing.extent == excerpt && listing.call.IsZero() && len(others) == 0 && !listing.isBesideCode:
		// Alone, it would be taken for the whole output.
		return passOver(claim, trace.Because("claim.partial", nil)), listing.isDeclared()
	case isRight && !listing.isOption, claim.Verdict == Unsure && listing.isChance && !listing.call.IsZero() && listing.values[0].kind == logged:
		return claim, true
	case listing.isChance, listing.kind == prose && len(listing.values) == 1 && !listing.isDeclared():
		return claim, false
	case listing.extent == nothing && claim.Verdict == Unsure:
		return claim, true
	case !doubt.IsZero():
	case hearing.named.unmodelled:
		doubt = trace.Because("claim.other-runtime", nil)
	case slices.ContainsFunc(hearing.vocabulary.printouts, func(printout printout) bool { return printout.order.MissesFile }):
		doubt = trace.Because("claim.missing-file", nil)
	case listing.isFurther && !listing.isDeclared() && !hearing.namesScope():
		doubt = trace.Because("claim.further", nil)
	case listing.kind != answer && slices.ContainsFunc(others, hearing.isCorrectedBy):
		doubt = trace.Because("claim.corrected", nil)
	case listing.isWish(hearing.passages):
		doubt = trace.Because("claim.wish", nil)
	case listing.asideCue() != "":
		doubt = trace.Because("claim.not-asserted", trace.With{"words": trace.Output(listing.asideCue())})
	default:
		return claim, true
	}
	return passOver(claim, doubt), true
}

func passOver(claim Claim, doubt trace.Reason) Claim {
	return Claim{Span: claim.Span, Verdict: PassedOver, Reason: trace.Because("claim.passed-over", trace.With{"doubt": doubt})}
}

func (hearing *hearing) namesScope() bool {
	return len(hearing.named.models) > 0 || hearing.named.kind != trace.AutomaticKind
}

func (own *hearing) is(other *hearing) bool { return own == other }

func isPlainlyWhole(heard *hearing) bool { return heard.claim.IsWhole && !heard.listing.isNarration }

func (own *hearing) isOtherSide(other *hearing) bool {
	return other.claim.Verdict == Race && isPlainlyWhole(own) && isPlainlyWhole(other) && !slices.Equal(own.listing.words(), other.listing.words())
}

func (listing *listing) words() (words []string) {
	for _, value := range listing.values {
		words = append(words, wordsOf(listing.atoms[value.from:value.to])...)
	}
	return words
}

// isCorrectedBy reports whether an author also gives the real output, for the same runtime. Whatever
// their words, the list that does not hold is then there for contrast.
func (own *hearing) isCorrectedBy(other *hearing) bool {
	holds := other.claim.Verdict == Right || other.claim.Verdict == Race
	isSameScope := !own.namesScope() || slices.Equal(own.named.models, other.named.models) && own.named.kind == other.named.kind
	return own.claim.Verdict.Fails() && own.listing.call.IsZero() && holds && isPlainlyWhole(other) && isSameScope &&
		!other.listing.isOption && other.listing.asideCue() == "" &&
		!other.listing.isWish(own.passages)
}
