// Package lazy keeps work out of the start of the process, which `loop-lsp run` pays twice: once
// for itself and once for its worker.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the pattern on its first call.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
