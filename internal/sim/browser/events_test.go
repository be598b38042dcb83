package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// No listener may be accepted and then never fired. Each event that Chromium has is proved here to be
// fired, to stop the run when the page does what would fire it, or to need the user.

// occasion is a page that would fire some events at the target that its script calls listen with.
type occasion struct{ events, markup, script string }

const click = "<!-- loop-lsp: click #it -->"

var fired = []occasion{
	{"DOMContentLoaded readystatechange", "", "listen(document)"},
	{"load pageshow", "", "listen(window)"},
	{"error", "", "listen(window); reportError(1)"},
	{"message", "", "listen(window); postMessage(1)"},
	{"unhandledrejection rejectionhandled", "", "listen(window); const failed = Promise.reject(); setTimeout(() => failed.catch(() => {}), 100)"},
	{"popstate hashchange", "<a id=it href=#part></a>", "listen(window); it.click()"},
	{"toggle", "<details id=it></details>", "listen(it); it.open = true"},
	{"beforetoggle toggle", "<p id=it popover>", "listen(it); it.showPopover()"},
	{"cancel close", "<dialog id=it open></dialog>", "listen(it); it.requestClose()"},
	{"command", "<button id=go commandfor=it command=--go></button><p id=it>", "listen(it); go.click()"},
	{"select selectionchange focus focusin blur focusout", "<input id=it value=text>", "listen(it); it.select(); it.blur()"},
	{"input change", "<input id=it type=checkbox>", "listen(it); it.click()"},
	{"submit reset formdata", "<form id=it method=dialog></form>", "listen(it); it.requestSubmit(); it.reset(); new FormData(it)"},
	{"invalid", "<input id=it required>", "listen(it); it.checkValidity()"},
	{"error", "<img id=it>", "listen(it); it.src = 'data:,text'"},
	{"error", "", "const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: 'a.css' }); listen(link); document.head.append(link)"},
	{"load", "<iframe id=it></iframe>", "listen(it); it.srcdoc = 'text'"},
	{"click mousedown mouseup mousemove mouseover mouseenter pointerdown pointerup pointermove pointerover pointerenter", click + "<p id=it>", "listen(it)"},
	{"mouseout mouseleave pointerout pointerleave", click + "<!-- loop-lsp: click #other --><p id=it><p id=other>", "listen(it)"},
	{"finish", "<p id=it>", "listen(it.animate({}, 10))"},
	{"remove", "<p id=it>", "const fade = () => it.animate({ opacity: 0 }, { fill: 'forwards' }); listen(fade()); fade()"},
	{"scroll scrollend", "<p id=it style='overflow: auto'>", "listen(it); it.scrollTop = 5"},
	{"selectionchange", "<p id=it>text", "listen(document); getSelection().selectAllChildren(it)"},
	{"slotchange", "<p id=it>text", "const root = it.attachShadow({ mode: 'open' }); listen(root); root.innerHTML = '<slot>'"},
	{"abort prioritychange", "", "const controller = new TaskController(); listen(controller.signal); controller.setPriority('background'); controller.abort()"},
	{"loadstart progress load loadend", "", "const request = new XMLHttpRequest(); listen(request); request.open('GET', 'index.html'); request.send()"},
	{"timeout", "", "const request = new XMLHttpRequest(); listen(request); request.open('GET', 'https://example.test'); request.timeout = 1; request.send()"},
}

// These stop the run with the event's name.
var stopped = []occasion{
	{"scroll scrollend", "<p id=it>", "listen(window); it.scrollIntoView()"},
	{"scroll scrollend", "", "listen(window); scrollTo({ top: 5, behavior: 'smooth' })"},
	{"scroll scrollend", "<p id=it>", "location.hash = 'it'; listen(window)"},
	{"beforematch", "<p id=it hidden=until-found>", "listen(it); location.hash = 'it'"},
	{"selectstart selectionchange pointerrawupdate", click + "<p id=it>text", "listen(document)"},
	{"transitionrun transitionstart transitionend transitioncancel webkittransitionend", "<style>p { transition: 1s }</style><p id=it>", "listen(it); it.className = 'on'"},
	{"transitionend", "<div id=around><p id=it style='transition: 1s'></div>", "listen(it); around.style.color = 'red'"},
	{"animationstart animationiteration animationend animationcancel webkitanimationstart webkitanimationiteration webkitanimationend", "<p id=it style='animation: a 1s'>", "listen(document)"},
	{"animationend", "<link rel=stylesheet href=a.css><p id=it>", "listen(it)"},
	{"contentvisibilityautostatechange scrollsnapchange scrollsnapchanging", "<p id=it style='content-visibility: auto'>", "listen(it)"},
	{`loadstart progress suspend abort error emptied stalled loadedmetadata loadeddata canplay canplaythrough playing waiting seeking seeked ended
		durationchange timeupdate play pause resize cuechange encrypted waitingforkey`, "", "const video = document.createElement('video'); listen(video); video.src = 'a.mp4'"},
	{"volumechange ratechange", "<audio id=it></audio>", "listen(it); it.volume = it.playbackRate = 0.5"},
	{"load error", "", "const link = document.createElement('link'); link.rel = 'preload'; link.href = 'a.css'; listen(link); document.head.append(link)"},
	{"securitypolicyviolation", `<meta http-equiv=Content-Security-Policy content="img-src 'none'">`, "listen(document)"},
	{"pagereveal", "", "listen(window)"},
	{"storage", "<iframe id=it></iframe>", "listen(it.contentWindow); localStorage.a = 1"},
	{"beforeunload pagehide unload", "<iframe id=it></iframe>", "listen(it.contentWindow); it.remove()"},
	{"cancel error location promptaction promptdismiss validationstatuschange stream track", "<geolocation id=it></geolocation>", "listen(it)"},
}

// Only an API that is refused leads to these, and the markup is the name that the run stops with.
var behindRefusals = []occasion{
	{"gotpointercapture lostpointercapture", "Element.setPointerCapture", "document.body.setPointerCapture(1)"},
	{"fullscreenchange fullscreenerror webkitfullscreenchange webkitfullscreenerror", "Element.requestFullscreen", "document.body.requestFullscreen()"},
	{"pointerlockchange pointerlockerror", "Element.requestPointerLock", "document.body.requestPointerLock()"},
	{"contextlost contextrestored", "HTMLCanvasElement.getContext", "document.createElement('canvas').getContext('2d')"},
	{"enterpictureinpicture leavepictureinpicture", "HTMLVideoElement.requestPictureInPicture", "document.createElement('video').requestPictureInPicture()"},
	{"resourcetimingbufferfull", "resource", "listen(performance)"},
	{"resourcetimingbufferfull", "resource", "performance.onresourcetimingbufferfull = () => {}"},
	{"rtctransform", "RTCRtpScriptTransform", "new RTCRtpScriptTransform()"},
	// A message fails to arrive only if it holds something like this.
	{"messageerror", "WebAssembly", "postMessage(new WebAssembly.Module(new Uint8Array()))"},
}

func (each occasion) run(t *testing.T, cache *analysis.Cache, event string) trace.Order {
	t.Helper()
	listen := fmt.Sprintf("const listen = (target) => target.addEventListener(%q, () => console.log('heard'));", event)
	request, err := simtest.Request(simtest.Write(t, "index.html", "<body>"+each.markup+"<script>"+listen+each.script+"</script>"), model.Browser)
	if err != nil {
		t.Fatal(err)
	}
	return sim.Simulate(request, cache.Loader(project.FindRoot(request.Path, "")), nil).Orders[0]
}

func TestEveryRealEventIsAccountedFor(t *testing.T) {
	proved, cache := map[string]bool{}, analysis.NewCache()
	prove := func(occasions []occasion, holds func(occasion, string, trace.Order) bool) {
		for _, each := range occasions {
			for event := range strings.FieldsSeq(each.events) {
				if order := each.run(t, cache, event); !holds(each, event, order) {
					t.Errorf("%s with %s%s: %d logs, and %s %v", event, each.markup, each.script, len(order.Logs), order.End, order.Reason)
				}
				proved[event] = true
			}
		}
	}
	prove(fired, func(_ occasion, _ string, order trace.Order) bool {
		return len(order.Logs) > 0 && order.End != trace.Unmodelled
	})
	prove(stopped, func(_ occasion, event string, order trace.Order) bool {
		return order.Reason.Equal(trace.Because("browser.event", trace.With{"type": trace.Text(event)}))
	})
	prove(behindRefusals, func(each occasion, _ string, order trace.Order) bool {
		return order.End == trace.Unmodelled && strings.Contains(fmt.Sprint(order.Reason.Arguments), each.markup)
	})
	events := names.Browser.Events()
	if len(events) < 150 {
		t.Fatalf("Chromium is said to have only %d events", len(events))
	}
	rest := slices.DeleteFunc(events, func(event string) bool { return proved[event] })
	var listeners strings.Builder
	for _, event := range rest {
		fmt.Fprintf(&listeners, "addEventListener(%q, () => {});\n", event)
	}
	idle := script(t, listeners.String()).Orders[0].IdleListeners
	for _, event := range rest {
		if !slices.ContainsFunc(idle, func(listener trace.Listener) bool { return listener.Event == event }) {
			t.Errorf("nothing fires or refuses %s, and it is not shown as waiting for the user", event)
		}
	}
}

func TestListeningAloneStopsNothing(t *testing.T) {
	events := slices.DeleteFunc(names.Browser.Events(), func(event string) bool { return event == "pagereveal" })
	order := page(t, fmt.Sprintf("<div id=root></div><script>for (const type of %q.split(' ')) root.addEventListener(type, () => {}, true);"+
		"root.innerHTML = '<p class=a>text</p>'; root.firstChild.className = 'b'</script>", strings.Join(events, " "))).Orders[0]
	if order.End != trace.Done || len(order.Assumptions) > 0 {
		t.Errorf("it ends as %s %v, assuming %v", order.End, order.Reason, order.Assumptions)
	}
}

func TestAPackageThatListensIsOnlyAnAssumption(t *testing.T) {
	order := page(t, "<p id=it></p><script src=node_modules/a/a.js></script><script>it.scrollIntoView()</script>",
		"node_modules/a/a.js", "document.addEventListener('scroll', () => {}, true)").Orders[0]
	if order.End != trace.Done || len(order.Assumptions) != 1 || order.Assumptions[0].Reason.Code != "browser.event-ignored" {
		t.Errorf("it ends as %s %v, assuming %v", order.End, order.Reason, order.Assumptions)
	}
}
