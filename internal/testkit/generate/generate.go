// Package generate writes seeded random programs, to compare the simulator with the real runtimes.
// Each log prints a number of its own, so any difference in order shows.
package generate

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// Grammar gives the forms that each placeholder can take. A program is a few of <statement>.
//
// In a form, <name> is replaced by a random form of that name, and <log> by a log. A name's first
// form must lead to no other placeholder than <log>: it is the one taken when nesting gets deep.
type Grammar map[string][]string

// With returns a grammar that has the forms of both.
func (grammar Grammar) With(more Grammar) Grammar {
	joined := Grammar{}
	for _, part := range []Grammar{grammar, more} {
		for name, forms := range part {
			joined[name] = append(joined[name], forms...)
		}
	}
	return joined
}

const maxDepth = 7

var placeholder = regexp.MustCompile(`<[a-z]+>`)

// Program returns the program for a seed.
func (grammar Grammar) Program(seed uint64) string {
	random, logs := rand.New(rand.NewPCG(seed, 0)), 0
	var expand func(form string, depth int) string
	expand = func(form string, depth int) string {
		return placeholder.ReplaceAllStringFunc(form, func(found string) string {
			name := strings.Trim(found, "<>")
			if name == "log" {
				logs++
				return "console.log(" + strconv.Quote(fmt.Sprint("L", logs)) + ")"
			}
			forms := grammar[name]
			if depth >= maxDepth || logs > 60 {
				return expand(forms[0], depth+1)
			}
			return expand(forms[random.IntN(len(forms))], depth+1)
		})
	}
	return expand(strings.Join(grammar["start"], "\n")+"\n"+strings.Repeat("<statement>\n", 3+random.IntN(4)), 0)
}
