package compare

import "loop-lsp/internal/trace"

// IdleListeners returns the listeners that no user's action fired, in the first of the views that has any.
func IdleListeners(views []*View) []trace.Listener {
	for _, view := range views {
		if len(view.Orders) > 0 && len(view.Usual().IdleListeners) > 0 {
			return view.Usual().IdleListeners
		}
	}
	return nil
}

// IdleListenerAt returns the innermost listener around a position that no user's action fired.
func (comparison *Comparison) IdleListenerAt(position trace.Position) (trace.Listener, bool) {
	var found trace.Listener
	var innermost trace.Span
	for _, listener := range IdleListeners(comparison.Views) {
		for _, span := range []trace.Span{listener.Span, listener.Callback} {
			if comparison.IsInEntry(span) && span.Contains(position) && span.Start.Compare(innermost.Start) > 0 {
				found, innermost = listener, span
			}
		}
	}
	return found, !innermost.IsZero()
}
