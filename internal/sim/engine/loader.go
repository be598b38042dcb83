// Package engine holds what all hosts share: the goja realm, promises, async drivers, the clock,
// choices, budgets and the console. It knows no host and holds nothing process-global.
package engine

import "loop-lsp/internal/trace"

// Loader gives a run its code and its view of the workspace.
type Loader interface {
	trace.Files
}
