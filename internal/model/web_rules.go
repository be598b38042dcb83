package model

// WebRules are the details in which runtimes differ in the Web APIs that they share.
type WebRules struct {
	// FetchHasOrigin resolves a relative address against the page's.
	FetchHasOrigin bool
}

var (
	chromiumWeb = WebRules{FetchHasOrigin: true}
	nodeWeb     = WebRules{}
)
