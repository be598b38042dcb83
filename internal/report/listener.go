package report

import (
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// IdleListenerAt returns the innermost listener around a position that no user's action fired.
func (report *Report) IdleListenerAt(position trace.Position) (trace.Listener, bool) {
	var found trace.Listener
	browser := report.view(model.Browser)
	if browser == nil || len(browser.Orders) == 0 {
		return found, false
	}
	var innermost trace.Span
	for _, listener := range browser.usual().IdleListeners {
		for _, span := range []trace.Span{listener.Span, listener.Callback} {
			if report.isInEntry(span) && span.Contains(position) && span.Start.Compare(innermost.Start) > 0 {
				found, innermost = listener, span
			}
		}
	}
	return found, !innermost.IsZero()
}
