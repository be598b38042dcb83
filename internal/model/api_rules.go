package model

// APIRules are the details of APIs in which runtimes differ. The simulator's JavaScript reads them,
// and the LoopRules, as host.rules.
type APIRules struct {
	// Release is the version that the runtime reports.
	Release string
}

var (
	chromiumAPIs = APIRules{Release: "156"}
	node24APIs   = APIRules{Release: "24.16.0"}
	node10APIs   = APIRules{Release: "10.22.0"}
)
