package browser

import (
	"slices"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// page is the progress of loading. A file of JavaScript is the only script of an empty page.
type page struct {
	readyState string
	// unparsed holds the nodes that the parser has yet to insert, in the order of the source.
	unparsed []insertion
	scripts  map[*html.Node]*scriptElement
	handlers map[*html.Node][]handlerAttribute
	// deferred holds the scripts that wait for the end of parsing.
	deferred      []*scriptElement
	currentScript *scriptElement
	// pendingLoads counts what holds the load event back: async scripts and images.
	pendingLoads int
	// waitedForScript is set once the parser has had to stop for an external script.
	waitedForScript bool
	// isWatched is set when a script could tell how far loading has got. Otherwise the steps of
	// loading are left out, and race with nothing.
	isWatched   bool
	isLoadDue   bool
	hasStandIns bool
}

type insertion struct{ parent, node *html.Node }

func (loop *loop) navigate() {
	request, page := loop.realm.Request, &loop.page
	page.readyState = "loading"
	loop.readDirectives()
	if request.Language == trace.HTML {
		loop.readMarkup(request.Text)
		loop.parse()
	} else if script := loop.newEntryScript(); script.isModule {
		page.deferred = []*scriptElement{script}
		loop.stopParsing()
	} else {
		loop.execute(script)
		page.waitedForScript = true
		loop.finishParsing()
	}
	loop.performMicrotaskCheckpoint()
	loop.realm.Clock.Spend(loadCost)
}

// parse builds the tree and runs scripts as it meets them, until it has to wait or has had its time.
func (loop *loop) parse() {
	page, clock := &loop.page, &loop.realm.Clock
	start, hasRunScript := clock.Now(), false
	for len(page.unparsed) > 0 {
		next := page.unparsed[0]
		script := page.scripts[next.node]
		if script != nil && script.blocksParser() && !script.isExternal && hasRunScript && loop.parserYields(script, start) {
			loop.post(&task{job: script.job, runsOwnJobs: true, steps: loop.parse})
			return
		}
		page.unparsed = page.unparsed[1:]
		loop.insertParsed(next)
		switch {
		case script == nil:
		case script.isAsync:
			loop.runWhenFetched(script)
		case !script.blocksParser():
			page.deferred = append(page.deferred, script)
		case script.isExternal:
			page.waitedForScript = true
			loop.cleanUpAfterRunningScript()
			loop.fetchScript(script, func() {
				loop.execute(script)
				loop.parse()
			})
			return
		default:
			loop.execute(script)
			hasRunScript = true
		}
	}
	loop.finishParsing()
}

// openBody inserts the body ahead of its turn, as the parser does for content written into the head.
func (loop *loop) openBody() {
	page := &loop.page
	if index := slices.IndexFunc(page.unparsed, func(each insertion) bool { return each.node.DataAtom == atom.Body }); index >= 0 {
		loop.insertParsed(page.unparsed[index])
		page.unparsed = slices.Delete(page.unparsed, index, index+1)
	}
}

func (loop *loop) parserYields(next *scriptElement, start time.Duration) bool {
	return loop.realm.Clock.Now()-start >= parserBudget || loop.yieldsTo(next.job, true)
}

// finishParsing queues the end of parsing. It may come before the tasks that the scripts queued, and
// often does when the parser has had to wait for a script.
func (loop *loop) finishParsing() {
	page := &loop.page
	if !page.isWatched && len(page.deferred) == 0 {
		page.readyState = "complete"
		return
	}
	end := &task{runsOwnJobs: true, steps: loop.stopParsing}
	if len(page.deferred) > 0 {
		end.job = page.deferred[0].job
	} else {
		end.job = loop.newLoadingJob("DOMContentLoaded")
	}
	if page.waitedForScript {
		loop.expect(end, loop.realm.Clock.Expect(parserDelay))
	} else {
		loop.post(end)
	}
	loop.letOvertake(overtaker{task: end, isRare: !page.waitedForScript})
}

// stopParsing is the standard's "the end". Chromium takes all of it in one task if it can.
func (loop *loop) stopParsing() {
	loop.setReadyState("interactive")
	loop.runDeferredScripts()
}

func (loop *loop) runDeferredScripts() {
	page := &loop.page
	for len(page.deferred) > 0 {
		script := page.deferred[0]
		page.deferred = page.deferred[1:]
		if script.needsFetching() {
			loop.fetchScript(script, func() {
				loop.execute(script)
				loop.runDeferredScripts()
			})
			return
		}
		loop.execute(script)
	}
	loop.fireLoadingEvent("DOMContentLoaded")
	page.isLoadDue = true
	if page.isWatched && page.pendingLoads == 0 {
		if job := loop.newLoadingJob("load"); loop.yieldsTo(job, true) {
			loop.post(&task{job: job, runsOwnJobs: true, steps: loop.completeLoading})
			return
		}
	}
	loop.completeLoading()
}

// completeLoading fires the load event, if nothing holds it back any more.
func (loop *loop) completeLoading() {
	if page := &loop.page; page.isLoadDue && page.pendingLoads == 0 {
		page.isLoadDue = false
		loop.setReadyState("complete")
		loop.fireLoadingEvent("load")
		loop.fireLoadingEvent("pageshow")
	}
}

// delayLoadEvent holds the load event back until the function that it returns is called.
func (loop *loop) delayLoadEvent() func() {
	loop.page.pendingLoads++
	return func() {
		loop.page.pendingLoads--
		loop.completeLoading()
	}
}

func (loop *loop) setReadyState(state string) {
	loop.page.readyState = state
	loop.fireLoadingEvent("readystatechange")
}

// newLoadingJob makes the job of a loading event, which belongs to its first listener.
func (loop *loop) newLoadingJob(event string) *engine.Job {
	span, _ := loop.user.firstListener(event)
	return loop.realm.Jobs.NewAt(trace.Event, event, span)
}

func (loop *loop) fireLoadingEvent(event string) {
	if _, isHeard := loop.user.firstListener(event); isHeard {
		loop.runNow(loop.newLoadingJob(event), func() { loop.tellWindow("fireLoadingEvent", loop.realm.VM.ToValue(event)) })
	}
}

// runNow runs one of the jobs of a task that has several.
func (loop *loop) runNow(job *engine.Job, steps func()) {
	loop.realm.Jobs.Enqueue(job)
	loop.realm.Jobs.Run(job, steps)
	loop.cleanUpAfterRunningScript()
}
