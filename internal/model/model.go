// Package model describes the runtimes that can be simulated. A descriptor is plain data: it travels
// in each request and result, so nothing else needs a list of the models. Code asks a descriptor
// about a rule, never for its name.
package model

import "slices"

// Host names the event loop, and the set of APIs, that a model runs on.
type Host string

// The hosts.
const (
	PageHost Host = "browser"
	NodeHost Host = "node"
)

// Descriptor is one runtime. Descriptors can be compared, and serve as keys.
type Descriptor struct {
	// Name is what labels, flags, settings and JSON call it.
	Name string
	// Title is its product's name, which no language translates. Without one it is "the browser".
	Title string
	Host  Host
	// Baseline names the model that this one is a variant of. Beside its baseline, a variant is shown
	// only where it differs.
	Baseline string
	LoopRules
	APIRules
	WebRules
}

// The models that users can choose.
var (
	Browser = Descriptor{Name: "browser", Host: PageHost, LoopRules: chromiumLoop, APIRules: chromiumAPIs, WebRules: chromiumWeb}
	Node    = Descriptor{Name: "node", Title: "Node", Host: NodeHost, LoopRules: node24Loop, APIRules: node24APIs, WebRules: nodeWeb}
	Node10  = Descriptor{Name: "node10", Title: "Node 10", Host: NodeHost, Baseline: "node", LoopRules: node10Loop, APIRules: node10APIs, WebRules: nodeWeb}
)

// All lists the models in the order they are shown.
func All() []Descriptor { return []Descriptor{Browser, Node, Node10} }

// Named finds one of All.
func Named(name string) (Descriptor, bool) {
	all := All()
	index := slices.IndexFunc(all, func(descriptor Descriptor) bool { return descriptor.Name == name })
	if index < 0 {
		return Descriptor{}, false
	}
	return all[index], true
}

// RunsPages reports whether the model has a document, and so can run HTML.
func (descriptor Descriptor) RunsPages() bool { return descriptor.Host == PageHost }

// ByReach sorts first the model that is likeliest to run a program to its end. A page has fewer APIs
// than Node, and a variant covers less than its baseline.
func ByReach(a, b Descriptor) int { return a.reachRank() - b.reachRank() }

func (descriptor Descriptor) reachRank() int {
	switch {
	case descriptor.Baseline != "":
		return 2
	case descriptor.RunsPages():
		return 1
	}
	return 0
}

func (descriptor Descriptor) String() string { return descriptor.Name }

// MarshalText gives JSON the name.
func (descriptor Descriptor) MarshalText() ([]byte, error) { return []byte(descriptor.Name), nil }

// UnmarshalText reads a name. One that no model has gives a descriptor with nothing but that name.
func (descriptor *Descriptor) UnmarshalText(name []byte) error {
	*descriptor, _ = Named(string(name))
	descriptor.Name = string(name)
	return nil
}
