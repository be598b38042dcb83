package browser

import (
	"container/heap"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// unwatched holds the steps of loading that were left out. Most programs never ask how far loading
// has got, and for those the steps would only be tasks to race with. A program that asks late gets
// each state in which the page could be by then, since nothing so far has depended on it.
type unwatched struct {
	isWatched bool
	// endOrder is the place in the queue that the end of parsing would have had, and endAt its time.
	endOrder  int
	endAt     time.Duration
	resources []resource
}

// resource is an image or a style sheet on its way.
type resource struct {
	since time.Duration
	delay engine.Cost
	// await queues its arrival.
	await func(remaining engine.Cost)
}

func (page *page) leaveOutTheEnd() {
	queues := &page.loop.tasks
	queues.order++
	page.readyState, page.endOrder, page.endAt = "complete", queues.order, page.loop.realm.Clock.Now()
}

// request starts to load a resource, or notes it in case the program comes to watch.
func (page *page) request(delay engine.Cost, await func(engine.Cost)) {
	if page.isWatched {
		await(delay)
	} else {
		page.resources = append(page.resources, resource{page.loop.realm.Clock.Now(), delay, await})
	}
}

// watch is called when the program could tell how far loading has got.
func (page *page) watch() {
	if page.isWatched {
		return
	}
	page.isWatched = true
	page.loop.realm.Stretches.Abandon()
	if page.readyState != "complete" {
		page.awaitResources()
		return
	}
	realm := page.loop.realm
	states := page.possibleStates()
	if len(states) == 1 {
		states[0].enter()
		return
	}
	loading, running := page.loop.newLoadingJob("load"), realm.Jobs.Current()
	var others []engine.Rivalry
	for _, other := range states[1:] {
		rivalry := engine.Rivalry{Kind: trace.Scheduling, Rare: other.isRare, First: running, Second: loading}
		if other.progress > states[0].progress {
			rivalry.First, rivalry.Second = loading, running
		}
		others = append(others, rivalry)
	}
	states[realm.Choices.Choose(others...)].enter()
}

type loadingState struct {
	progress int
	isRare   bool
	enter    func()
}

// possibleStates lists how far loading may have got unseen, the usual state first.
func (page *page) possibleStates() []loadingState {
	loop, now := page.loop, page.loop.realm.Clock.Now()
	var isLoading, couldBeLoading bool
	for _, each := range page.resources {
		isLoading = isLoading || now-each.since < each.delay.Least
		couldBeLoading = couldBeLoading || now-each.since < each.delay.Most
	}
	states := []loadingState{{progress: 3, enter: func() {}}}
	if waiting := (loadingState{progress: 2, enter: page.resumeAfterParsing}); isLoading {
		states = []loadingState{waiting, states[0]}
	} else if couldBeLoading {
		states = append(states, waiting)
	}
	if page.endOrder == 0 {
		return states
	}
	if page.waitedForScript && now-page.endAt < parserDelay.Most {
		states = append(states, loadingState{progress: 0, enter: func() { page.resumeParsing(); page.finishParsing() }})
	}
	if loop.tasks.runningOrder > page.endOrder {
		return states
	}
	for index := range states {
		states[index].isRare = !page.waitedForScript
	}
	return append([]loadingState{{progress: 1, enter: func() {
		page.resumeParsing()
		end := page.newEndOfParsing()
		end.order = page.endOrder
		heap.Push(&loop.tasks.posted, end)
	}}}, states...)
}

func (page *page) resumeParsing() {
	page.readyState = "loading"
	page.awaitResources()
}

func (page *page) resumeAfterParsing() {
	page.awaitResources()
	page.readyState, page.isLoadDue = "interactive", true
}

func (page *page) awaitResources() {
	for _, each := range page.resources {
		if elapsed := page.loop.realm.Clock.Now() - each.since; elapsed < each.delay.Most {
			each.await(engine.Cost{Least: max(each.delay.Least-elapsed, 0), Most: each.delay.Most - elapsed})
		}
	}
	page.resources = nil
}
