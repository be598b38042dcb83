package model

// WebRules are the details in which runtimes differ in the Web APIs that they share. What takes more
// than a flag is in each host's js/web-host.js, and the wording of errors in its js/web-errors.js.
type WebRules struct {
	// FetchHasOrigin resolves a relative address against the page's, and serves the files beside it.
	FetchHasOrigin bool
	// FetchForwardsItsPromise passes the response on through one more promise.
	FetchForwardsItsPromise bool
	// AbortReactionsAreListeners runs an API's own reaction to a signal among its listeners, not before them.
	AbortReactionsAreListeners bool
	// ListenerRejectionIsError treats a promise that a listener returns as if its rejection were thrown.
	ListenerRejectionIsError bool
	// DispatchEndsAfterOneListener clears an event's currentTarget and phase when its first listener returns.
	DispatchEndsAfterOneListener bool
	// DispatchReachesAddedListeners calls those that any but the last listener adds during the dispatch.
	DispatchReachesAddedListeners bool
	// EventsStayStopped keeps the effect of stopPropagation for the event's next dispatch.
	EventsStayStopped bool
	// RemovalIgnoresCaptureFlag has removeEventListener read capture from an object only.
	RemovalIgnoresCaptureFlag bool
	// HandlersCancelByReturning lets an on… handler cancel its event by returning false.
	HandlersCancelByReturning bool
	// ClearedHandlerKeepsItsPlace leaves an on… handler's place among the listeners when it is set to null.
	ClearedHandlerKeepsItsPlace bool
	// DOMExceptionTakesOptions accepts {name, cause} for the name.
	DOMExceptionTakesOptions bool
}

var (
	chromiumWeb = WebRules{FetchHasOrigin: true, HandlersCancelByReturning: true}
	nodeWeb     = WebRules{
		FetchForwardsItsPromise: true, AbortReactionsAreListeners: true, ListenerRejectionIsError: true,
		DispatchEndsAfterOneListener: true, DispatchReachesAddedListeners: true, EventsStayStopped: true,
		RemovalIgnoresCaptureFlag: true, ClearedHandlerKeepsItsPlace: true, DOMExceptionTakesOptions: true,
	}
)
