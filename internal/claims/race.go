package claims

import (
	"loop-lsp/internal/lazy"
)

const (
	negation  = `(?:\b(?:not|never|no|cannot)|n't)`
	raceWords = `var(?:y|ies)|race|racy|random(?:ly)?|non-?deterministic|unpredictable|possibl[ey]|swapped`
)

var (
	// admission says that the order is not fixed.
	admission = lazy.Regexp(`\b(?:` + raceWords + `|either|usually|typically|sometimes|(?:may|might|can|could) (?:be|differ|change|swap|print))\b|` +
		negation + ` (?:guaranteed|always|deterministic|fixed)|(?m:^\W*or\W*$)|可能|不确定|不一定|不固定|随机|或者`)
	// denial says that it is, in words that would otherwise admit the opposite.
	denial = lazy.Regexp(negation + `\s+(?:(?:a|any|be|ever|really|actually|longer)\s+)*(?:` + raceWords + `|changes?|differs?|swaps?)\b|不可能|(?:不是|不会|并非|没有)随机`)
)

// admitsRace reports whether text says that the order may vary.
func admitsRace(text string) bool {
	return admission().MatchString(denial().ReplaceAllString(plain(text), ""))
}

// admitsRace lets the words nearby speak for a listing, unless its own deny the race.
func (listing *listing) admitsRace() bool {
	if own := listing.ownWords(); denial().MatchString(plain(own)) {
		return admitsRace(own)
	}
	return admitsRace(listing.nearbyWords())
}
