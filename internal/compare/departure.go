package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// DepartureKind says how a site leaves the reading order.
type DepartureKind int

// The kinds of departure.
const (
	// Races: the site and the other come in both orders.
	Races DepartureKind = iota + 1
	// AfterReturn: the site always comes after the call has returned, and what it returned has settled.
	AfterReturn
	// AfterLine: the site always comes after the other, which is written after it.
	AfterLine
)

// SiteDeparture is a callback or a resumption that runs out of reading order.
type SiteDeparture struct {
	Kind        DepartureKind
	Site, Other trace.Site
}

// passages is an order by the first time that it passes each site. Later turns of a loop repeat the
// first, and would only make a site race itself.
type passages struct {
	order *trace.Order
	first map[trace.Site]int
}

// before reports whether an order passes both sites, the one first.
func (run passages) before(one, other trace.Site) bool {
	this, hasThis := run.first[one]
	that, hasThat := run.first[other]
	return hasThis && hasThat && this < that
}

// returned returns the site at which the call returned, or the zero one.
func (run passages) returned() trace.Site {
	if index := slices.IndexFunc(run.order.Events, func(event trace.SiteEvent) bool { return event.Kind == trace.ReturnSite }); index >= 0 {
		return run.order.Events[index].Site
	}
	return trace.Site{}
}

// schedules is the orders of one model on one path.
type schedules struct {
	runs         []passages
	isExhaustive bool
}

func isDeferred(site trace.Site) bool {
	return site.Kind == trace.CallbackSite || site.Kind == trace.ResumptionSite
}

// departures works out those of one function.
type departures struct {
	*Function
	sites []trace.Site
	all   []schedules
}

// Departures returns the sites of the function's own text that run out of reading order, without
// those that merely follow one that does.
func (function *Function) Departures() []SiteDeparture {
	finder := departures{Function: function, sites: function.Sites()}
	if !slices.ContainsFunc(finder.sites, isDeferred) {
		return nil
	}
	for _, path := range function.Paths {
		for _, view := range path.Main() {
			next := schedules{isExhaustive: view.Exhaustive}
			for index := range view.Orders {
				run := passages{&view.Orders[index], map[trace.Site]int{}}
				for index, event := range slices.Backward(run.order.Events) {
					run.first[event.Site] = index
				}
				next.runs = append(next.runs, run)
			}
			finder.all = append(finder.all, next)
		}
	}
	var found []SiteDeparture
	var displaced []trace.Site
	for _, site := range finder.sites {
		// An await of the function itself is where a reader expects it to wait.
		if !isDeferred(site) || finder.body(site) == function.Span {
			continue
		}
		if slices.ContainsFunc(displaced, func(earlier trace.Site) bool { return finder.follows(site, earlier) }) {
			displaced = append(displaced, site)
		} else if departure, departs := finder.departure(site); departs {
			found, displaced = append(found, departure), append(displaced, site)
		}
	}
	return found
}

// enclosing returns the innermost function in whose text a site is written.
func (finder *departures) enclosing(site trace.Site) trace.Span {
	innermost := finder.Span
	for _, ran := range finder.Ran {
		if Holds(ran, site.Span) && Holds(innermost, ran) {
			innermost = ran
		}
	}
	return innermost
}

// body returns the function that goes on at a deferred site.
func (finder *departures) body(site trace.Site) trace.Span {
	if site.Kind == trace.CallbackSite {
		return site.Span
	}
	return finder.enclosing(site)
}

// always reports whether something holds of every order that passes a site, on every path.
func (finder *departures) always(site trace.Site, holds func(run passages, isExhaustive bool) bool) bool {
	for _, group := range finder.all {
		for _, run := range group.runs {
			if _, passes := run.first[site]; passes && !holds(run, group.isExhaustive) {
				return false
			}
		}
	}
	return true
}

// follows reports whether a site only carries on from an earlier one: within the same callback, or
// as the next link of a chain, which is a microtask with nothing started between the two.
func (finder *departures) follows(site, earlier trace.Site) bool {
	if earlier.Span.Start.Compare(site.Span.Start) >= 0 {
		return false
	}
	isInside := Holds(finder.body(earlier), site.Span)
	mayBeLink := site.Kind == trace.CallbackSite && earlier.Kind == trace.CallbackSite && finder.enclosing(site) == finder.enclosing(earlier) &&
		!slices.ContainsFunc(finder.sites, func(between trace.Site) bool {
			return earlier.Span.End.Compare(between.Span.Start) <= 0 && between.Span.Start.Compare(site.Span.Start) < 0
		})
	return (isInside || mayBeLink) && finder.always(site, func(run passages, _ bool) bool {
		if isInside {
			return !run.before(site, earlier)
		}
		// A `catch` runs in place of the link before it.
		index, passesEarlier := run.first[earlier]
		isReaction := func(index int) bool { return run.order.Events[index].Queue == trace.Microtask }
		return isReaction(run.first[site]) && (!passesEarlier || isReaction(index) && index < run.first[site])
	})
}

func (finder *departures) departure(site trace.Site) (SiteDeparture, bool) {
	if rival, races := finder.rival(site); races {
		return SiteDeparture{Races, site, rival}, true
	}
	var returned trace.Site
	if finder.always(site, func(run passages, isExhaustive bool) bool {
		if returned == (trace.Site{}) {
			returned = run.returned()
		}
		return finder.isSurelyAfter(run, site, run.returned(), isExhaustive)
	}) {
		return SiteDeparture{AfterReturn, site, returned}, true
	}
	for _, other := range slices.Backward(finder.sites) {
		if other.Span.Start.Line <= finder.body(site).End.Line {
			break
		}
		if other.Kind != trace.ReturnSite && finder.overtakes(other, site) {
			return SiteDeparture{AfterLine, site, other}, true
		}
	}
	return SiteDeparture{}, false
}

// rival returns the nearest deferred site on another line that a site races: by preference the first
// of its chain or callback, and the return only if there is no other.
func (finder *departures) rival(site trace.Site) (rival trace.Site, races bool) {
	distance := func(other trace.Site) int {
		lines := max(other.Span.Start.Line-site.Span.Start.Line, site.Span.Start.Line-other.Span.Start.Line)
		switch {
		case other.Kind == trace.ReturnSite:
			return lines + 2*finder.Span.End.Line
		case slices.ContainsFunc(finder.sites, func(earlier trace.Site) bool {
			return isDeferred(earlier) && finder.body(earlier) != finder.Span && finder.follows(other, earlier)
		}):
			return lines + finder.Span.End.Line
		}
		return lines
	}
	for _, other := range finder.sites {
		isCandidate := (isDeferred(other) || other.Kind == trace.ReturnSite) && other.Span.Start.Line != site.Span.Start.Line &&
			!Holds(finder.body(site), other.Span)
		if isCandidate && (!races || distance(other) < distance(rival)) && slices.ContainsFunc(finder.all, func(group schedules) bool {
			return group.has(site, other) && group.has(other, site)
		}) {
			rival, races = other, true
		}
	}
	return rival, races
}

// has reports whether one site comes before another in an order that is not rare.
func (group schedules) has(one, other trace.Site) bool {
	return slices.ContainsFunc(group.runs, func(run passages) bool { return !run.order.Rare && run.before(one, other) })
}

// overtakes reports whether a site that is written later always runs while a deferred one waits.
func (finder *departures) overtakes(later, site trace.Site) bool {
	enclosing := finder.enclosing(site)
	return finder.always(site, func(run passages, isExhaustive bool) bool {
		// A helper is written above the code that calls it, and what ran before that call overtook nothing.
		entered := slices.IndexFunc(run.order.Events, func(event trace.SiteEvent) bool { return Holds(enclosing, event.Span) })
		return finder.isSurelyAfter(run, site, later, isExhaustive) && (enclosing == finder.Span || entered < run.first[later])
	})
}

// isSurelyAfter reports whether an order has a site after another. Where some orders were left
// untried, that counts only if the other is in the synchronous stretch that deferred the site.
func (finder *departures) isSurelyAfter(run passages, site, other trace.Site, isExhaustive bool) bool {
	if !run.before(other, site) {
		return false
	}
	events := run.order.Events[:run.first[other]+1]
	stretch := events[len(events)-1]
	return isExhaustive || stretch.Queue == trace.Script || slices.ContainsFunc(events, func(event trace.SiteEvent) bool {
		return event.Job == stretch.Job && Holds(finder.Span, event.Span) && event.Span.Start.Compare(site.Span.End) < 0
	})
}
