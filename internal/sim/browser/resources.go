package browser

import (
	"errors"
	"net/http"
	"path"
	"strings"

	"golang.org/x/net/html"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

func (page *page) delayOf(address string) engine.Cost {
	switch {
	case inMemory(address) || address == "":
		return memoryDelay
	case page.loop.fileAt(address, page.path) == "":
		return networkDelay
	}
	return fileDelay
}

// loadStyleSheet only holds the load event back.
func (page *page) loadStyleSheet(address string) {
	loop := page.loop
	page.request(page.delayOf(address), func(delay engine.Cost) {
		loop.expect(&task{job: loop.newLoadingJob("load"), runsOwnJobs: true, steps: page.delayLoadEvent()}, loop.realm.Clock.Expect(delay))
	})
}

// loadLinkedSheet fires load or error at a <link> that a script has inserted.
func (page *page) loadLinkedSheet(link *html.Node, address string) {
	loop, realm := page.loop, page.loop.realm
	file, event := loop.fileAt(address, page.path), "load"
	isForeign := file == "" && !inMemory(address)
	if file != "" && !loop.isFile(file) {
		event = "error"
	}
	loaded, job := page.delayLoadEvent(), realm.Jobs.New(trace.Event, event)
	loop.expect(&task{job: job, runsOwnJobs: true, steps: func() {
		loop.runNow(job, func() {
			loop.tellDocument("fireAtLink", loop.wrap(link), realm.VM.ToValue(event), realm.VM.ToValue(isForeign))
		})
		loaded()
	}}, realm.Clock.Expect(page.delayOf(address)))
}

// loadImage fires load or error at an image. The browser asks for those in the markup before the
// parser gets to them, so one may arrive at any moment.
func (page *page) loadImage(image *html.Node, address string, isParsed bool) {
	loop, realm := page.loop, page.loop.realm
	span, usualDelay := realm.Places.Here(), page.delayOf(address)
	if loop.imageRequests == nil {
		loop.imageRequests = map[*html.Node]int{}
	}
	loop.imageRequests[image]++
	request := loop.imageRequests[image]
	page.request(usualDelay, func(delay engine.Cost) {
		event := "error"
		if page.isImage(address) {
			event = "load"
		}
		if first, isHeard := loop.user.firstListener(event); isHeard && isParsed {
			span = first
		}
		loaded, job := page.delayLoadEvent(), realm.Jobs.NewAt(trace.Event, event, span)
		arrival := loop.expect(&task{job: job, runsOwnJobs: true, steps: func() {
			if current, _ := attribute(image, "src"); current == address && request == loop.imageRequests[image] && loop.tree.factory != nil {
				loop.runNow(job, func() {
					loop.tellDocument("fireAtImage", loop.wrap(image), realm.VM.ToValue(event), realm.VM.ToValue(usualDelay == networkDelay))
				})
			}
			loaded()
		}}, realm.Clock.Expect(delay))
		if usualDelay == memoryDelay || isParsed && usualDelay == fileDelay {
			loop.letOvertake(overtaker{task: arrival})
		}
	})
}

// isImage reports whether an address leads to something that starts as an image does. One from
// another site is taken to.
func (page *page) isImage(address string) bool {
	var content []byte
	var mediaType string
	switch file := page.loop.fileAt(address, page.path); {
	case inMemory(address):
		content, mediaType, _ = page.loop.readMemory(address)
	case file == "":
		return true
	case !page.loop.isFile(file):
		return false
	case path.Ext(file) == ".svg" || path.Ext(file) == ".avif":
		return true
	default:
		var err error
		if content, err = page.loop.realm.Loader.ReadFile(file); errors.Is(err, trace.ErrUnavailable) {
			return true
		}
	}
	return strings.HasPrefix(mediaType, "image/svg+xml") || strings.HasPrefix(http.DetectContentType(content), "image/")
}
