package browser

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// patience is how long the user waits for an interval or animation to end before clicking anyway.
const patience = 10 * time.Second

// user is the person at the page, as the directives describe them, and who is listening.
type user struct {
	markup string
	clicks []click
	// wantsStandIns is set for a script with no page and no markup.
	wantsStandIns bool
	// lastAction is when the last click was made.
	lastAction time.Duration
	// listeners holds each listener that was ever added, and firstOf where each event got its first.
	listeners []listener
	firstOf   map[string]trace.Span
}

type click struct {
	selector string
	span     trace.Span
}

type listener struct {
	event    string
	callback goja.Value
	span     trace.Span
	// isAttribute is set when span is the listener's code, and not the call that added it.
	isAttribute bool
}

func (user *user) addListener(added listener) int {
	if user.firstOf == nil {
		user.firstOf = map[string]trace.Span{}
	}
	if _, isKnown := user.firstOf[added.event]; !isKnown {
		user.firstOf[added.event] = added.span
	}
	user.listeners = append(user.listeners, added)
	return len(user.listeners) - 1
}

func (user *user) firstListener(event string) (trace.Span, bool) {
	span, isHeard := user.firstOf[event]
	return span, isHeard
}

// queueUserAction starts the next click, if the page is quiet.
func (loop *loop) queueUserAction() {
	user, realm := &loop.user, loop.realm
	if len(user.clicks) == 0 || loop.tasks.hasReady() {
		return
	}
	if waiting := loop.tasks.waiting.tasks; len(waiting) > 0 {
		if realm.Clock.Now()-user.lastAction < patience || slices.ContainsFunc(waiting, func(other *task) bool { return !other.repeats }) {
			return
		}
		realm.Record.Assume(trace.Because("browser.impatient-user", nil))
	} else {
		realm.Clock.Wait(pauseBeforeClick)
	}
	next := user.clicks[0]
	user.clicks, user.lastAction = user.clicks[1:], realm.Clock.Now()
	loop.queueInput(next, 0)
}

// The tasks of one click. Each is a function of js/dom/mouse.js, and fires the event it is named for
// among others.
var inputSteps = []string{"mousemove", "mousedown", "click"}

// queueInput queues one step of a click. Input goes before all other tasks, but a slow hand leaves
// time for them between two steps.
func (loop *loop) queueInput(action click, step int) {
	realm := loop.realm
	input := &task{job: realm.Jobs.NewAt(trace.Event, inputSteps[step], action.span), priority: inputPriority}
	input.steps = func() {
		if !realm.Invoke(realm.Libraries.Require("dom/mouse"), inputSteps[step], loop.page.object(), realm.VM.ToValue(action.selector)).ToBoolean() {
			realm.Record.NoteDirectiveProblem(trace.Problem{Reason: trace.Because("directive.no-match", trace.With{"selector": trace.Text(action.selector)}), Span: action.span})
		} else if step+1 < len(inputSteps) {
			loop.queueInput(action, step+1)
		} else {
			loop.favourRendering()
		}
	}
	if step > 0 && loop.yieldsTo(input.job, false) {
		input.priority = normalPriority
	}
	if step > 0 && !loop.tasks.hasReady() && loop.tasks.hasWork() {
		loop.expect(input, realm.Clock.Expect(pauseInClick))
	} else {
		loop.post(input)
	}
}

// noteIdleListeners records the listeners that wait for a user who never came.
func (loop *loop) noteIdleListeners() {
	realm := loop.realm
	if len(loop.user.listeners) == 0 {
		return
	}
	seen := map[trace.Span]bool{}
	realm.VM.ForOf(realm.Invoke(realm.Libraries.Require("window"), "idleListeners"), func(item goja.Value) bool {
		description := item.ToObject(realm.VM)
		idle := loop.user.listeners[engine.Get(description, "id").ToInteger()]
		if !seen[idle.span] {
			seen[idle.span] = true
			noted := trace.Listener{Event: idle.event, Selector: realm.Invoke(description, "selector").String(), Span: idle.span, Callback: idle.span}
			if !idle.isAttribute {
				noted.Callback = realm.Places.OfFunction(idle.callback)
			}
			realm.Record.NoteIdleListener(noted)
		}
		return true
	})
}
