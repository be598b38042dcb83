package compare

import (
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Function is what the models make of one call of a function that nothing in its file calls.
type Function struct {
	trace.Function
	Program document.Program
	// Paths starts with the path on which nothing fails and the function gets furthest.
	Paths []Path
}

// Path compares the models on one way through a function.
type Path struct {
	*Comparison
	Conditions []trace.Condition
}

// NewFunction compares the results of each path of a function.
func NewFunction(program document.Program, surveyed trace.Function) *Function {
	function := &Function{Function: surveyed, Program: program}
	for _, path := range surveyed.Paths {
		function.Paths = append(function.Paths, Path{New(program, path.Results), path.Conditions})
	}
	return function
}

// PathThrough returns the first path on which a main model usually passes a site that is wanted.
func (function *Function) PathThrough(isWanted func(trace.Site) bool) (Path, bool) {
	for _, path := range function.Paths {
		for _, view := range path.Main() {
			for _, order := range view.CommonOrders() {
				if slices.ContainsFunc(order.Events, func(event trace.SiteEvent) bool { return path.IsInEntry(event.Span) && isWanted(event.Site) }) {
					return path, true
				}
			}
		}
	}
	return Path{}, false
}

// PathTo returns the first path that passes a site, and false if none does.
func (function *Function) PathTo(site trace.Site) (Path, bool) {
	return function.PathThrough(func(other trace.Site) bool { return other == site })
}

// Sites returns the sites in the function's own text that some path passes.
func (function *Function) Sites() []trace.Site {
	var sites []trace.Site
	for _, path := range function.Paths {
		for _, site := range path.Sites() {
			if Holds(function.Span, site.Span) && !slices.Contains(sites, site) {
				sites = append(sites, site)
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b trace.Site) int { return a.Span.Start.Compare(b.Span.Start) })
	return sites
}

// Holds reports whether one span lies within another, and is not all of it.
func Holds(outer, inner trace.Span) bool {
	return outer != inner && outer.File == inner.File && outer.Contains(inner.Start) && outer.Contains(inner.End)
}

// PathOrder is an order, with the path that it is on.
type PathOrder struct {
	*trace.Order
	Conditions []trace.Condition
	// View holds the orders of the same model on that path.
	View *View
}

// Orders returns a model's orders on all paths, the first path's first, without any that prints
// what one before it does.
func (function *Function) Orders(model trace.Model) []PathOrder {
	var orders []PathOrder
	for _, path := range function.Paths {
		view := path.View(model)
		if view == nil {
			continue
		}
		for index := range view.Orders {
			next := PathOrder{&view.Orders[index], path.Conditions, view}
			switch known := slices.IndexFunc(orders, func(known PathOrder) bool { return sameOrder(known.Order, next.Order) }); {
			case known < 0:
				orders = append(orders, next)
			case orders[known].Rare && !next.Rare:
				orders[known] = next
			}
		}
	}
	return orders
}
