package trace

// SiteKind says what happens at a site.
type SiteKind string

// The kinds of site. Logs are the only numbered kind.
const (
	LogSite SiteKind = "log"
	// ResumptionSite is an await, at the moment its function goes on.
	ResumptionSite SiteKind = "resumption"
	// CallbackSite is a function that the loop enters, with none of the user's code on the stack.
	CallbackSite SiteKind = "callback"
	// OutsideCallSite calls something that the simulation does not hold.
	OutsideCallSite SiteKind = "outside-call"
	// WriteSite changes state that outlives the function.
	WriteSite  SiteKind = "write"
	ReturnSite SiteKind = "return"
)

// Site is a place in the source at which something happens in order.
type Site struct {
	Kind SiteKind
	Span Span
}

// SiteEvent is one passage of a run through a site.
type SiteEvent struct {
	Site
	// Subject is what was called or written, as the source names it, for the kinds that have one.
	Subject string
	// Job is the ID of the running job, and Queue the queue that it came from.
	Job   int
	Queue Queue
	// Time is in virtual milliseconds since the program started.
	Time float64
	// Logs counts the logs before the event. For a LogSite, that is its index in Order.Logs.
	Logs int
}
