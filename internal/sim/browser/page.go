package browser

import (
	"slices"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// page is a document and the progress of loading it. A file of JavaScript is the only script of an
// empty page, and each <iframe> holds a further one.
type page struct {
	loop *loop
	// document is nil for the top page of a file of JavaScript until the program asks for it.
	document *html.Node
	// path is the file that relative addresses start from.
	path string
	// frame is set for a page inside another.
	frame *subframe

	readyState string
	// unparsed holds the nodes that the parser has yet to insert, in the order of the source.
	unparsed []insertion
	// deferred holds the scripts that wait for the end of parsing, and ordered those inserted with async = false.
	deferred, ordered []*scriptElement
	currentScript     *scriptElement
	// pendingLoads counts what holds the load event back: async scripts, images and frames.
	pendingLoads int
	// waitedForScript is set once the parser has had to stop for an external script.
	waitedForScript bool
	isLoadDue       bool
	unwatched
}

type insertion struct{ parent, node *html.Node }

func (loop *loop) navigate() {
	request, page := loop.realm.Request, loop.page
	loop.readDirectives()
	if request.Language == trace.HTML {
		page.readMarkup(markup{file: request.Path, text: request.Text})
		page.parse()
	} else if script := loop.newEntryScript(); script.isModule {
		page.deferred = []*scriptElement{script}
		page.stopParsing()
	} else {
		page.execute(script)
		page.waitedForScript = true
		page.finishParsing()
	}
	loop.performMicrotaskCheckpoint()
	loop.realm.Clock.Spend(loadCost)
}

// parse builds the tree and runs scripts as it meets them, until it has to wait or has had its time.
func (page *page) parse() {
	loop := page.loop
	start, hasRunScript := loop.realm.Clock.Now(), false
	for len(page.unparsed) > 0 && !page.isClosed() {
		next := page.unparsed[0]
		script := loop.code.scripts[next.node]
		if script != nil && script.blocksParser() && !script.isExternal && hasRunScript && loop.parserYields(script, start) {
			loop.post(&task{job: script.job, runsOwnJobs: true, steps: page.parse})
			return
		}
		page.unparsed = page.unparsed[1:]
		page.insertParsed(next)
		switch {
		case script == nil:
		case script.isImportMap:
			page.addImportMap(script)
		case script.isAsync:
			page.runWhenFetched(script)
		case !script.blocksParser():
			page.deferred = append(page.deferred, script)
		case script.isExternal:
			page.waitedForScript = true
			loop.cleanUpAfterRunningScript()
			loop.fetchScript(script, func() {
				page.execute(script)
				page.parse()
			})
			return
		default:
			page.execute(script)
			hasRunScript = true
		}
	}
	page.finishParsing()
}

// openBody inserts the body ahead of its turn, as the parser does for content written into the head.
func (page *page) openBody() {
	if index := slices.IndexFunc(page.unparsed, func(each insertion) bool { return each.node.DataAtom == atom.Body }); index >= 0 {
		page.insertParsed(page.unparsed[index])
		page.unparsed = slices.Delete(page.unparsed, index, index+1)
	}
}

func (loop *loop) parserYields(next *scriptElement, start time.Duration) bool {
	return loop.realm.Clock.Now()-start >= parserBudget || loop.yieldsTo(next.job, true)
}

// finishParsing queues the end of parsing. It may come before the tasks that the scripts queued, and
// often does when the parser has had to wait for a script.
func (page *page) finishParsing() {
	loop := page.loop
	if !page.isWatched && len(page.deferred) == 0 {
		page.leaveOutTheEnd()
		return
	}
	end := page.newEndOfParsing()
	if page.waitedForScript {
		loop.expect(end, loop.realm.Clock.Expect(parserDelay))
	} else {
		loop.post(end)
	}
}

func (page *page) newEndOfParsing() *task {
	end := &task{runsOwnJobs: true, steps: page.stopParsing}
	if len(page.deferred) > 0 {
		end.job = page.deferred[0].job
	} else {
		end.job = page.loop.newLoadingJob("DOMContentLoaded")
	}
	page.loop.letOvertake(overtaker{task: end, isRare: !page.waitedForScript && page.frame == nil})
	return end
}

// stopParsing is the standard's "the end". Chromium takes all of it in one task if it can.
func (page *page) stopParsing() {
	page.setReadyState("interactive")
	page.runDeferredScripts()
}

func (page *page) runDeferredScripts() {
	loop := page.loop
	for len(page.deferred) > 0 {
		script := page.deferred[0]
		page.deferred = page.deferred[1:]
		if script.needsFetching() {
			loop.fetchScript(script, func() {
				page.execute(script)
				page.runDeferredScripts()
			})
			return
		}
		page.execute(script)
	}
	page.fireLoadingEvent("DOMContentLoaded")
	page.isLoadDue = true
	if page.isWatched && page.pendingLoads == 0 {
		if job := loop.newLoadingJob("load"); loop.yieldsTo(job, page.frame == nil) {
			loop.post(&task{job: job, runsOwnJobs: true, steps: page.completeLoading})
			return
		}
	}
	page.completeLoading()
}

// completeLoading fires the load event, if nothing holds it back any more.
func (page *page) completeLoading() {
	if !page.isLoadDue || page.pendingLoads > 0 {
		return
	}
	page.isLoadDue = false
	page.setReadyState("complete")
	page.fireLoadingEvent("load")
	if page.frame != nil {
		page.frame.fireLoad()
	}
	page.fireLoadingEvent("pageshow")
	if page.frame != nil {
		page.frame.release()
	}
}

// delayLoadEvent holds the load event back until the function that it returns is called.
func (page *page) delayLoadEvent() func() {
	page.pendingLoads++
	return func() {
		page.pendingLoads--
		page.completeLoading()
	}
}

func (page *page) setReadyState(state string) {
	page.readyState = state
	page.fireLoadingEvent("readystatechange")
}

// newLoadingJob makes the job of a loading event, which belongs to its first listener.
func (loop *loop) newLoadingJob(event string) *engine.Job {
	span, _ := loop.user.firstListener(event)
	return loop.realm.Jobs.NewAt(trace.Event, event, span)
}

func (page *page) fireLoadingEvent(event string) {
	loop := page.loop
	if _, isHeard := loop.user.firstListener(event); isHeard && !page.isClosed() {
		loop.runNow(loop.newLoadingJob(event), func() { loop.tellDocument("fireLoadingEvent", page.object(), loop.realm.VM.ToValue(event)) })
	}
}

// object returns the document as the program sees it.
func (page *page) object() goja.Value { return page.loop.wrap(page.root()) }

// runNow runs one of the jobs of a task that has several.
func (loop *loop) runNow(job *engine.Job, steps func()) {
	loop.realm.Jobs.Enqueue(job)
	loop.realm.Jobs.Run(job, steps)
	loop.cleanUpAfterRunningScript()
}
