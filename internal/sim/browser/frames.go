package browser

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxFrames is a minute of animation.
const maxFrames = 3600

// The stages at which js/ takes part in updating the rendering. The frame callbacks run between the
// second and the third.
const (
	animationStage = iota
	eventStage
	resizeStage
	paintStage
	stageCount
)

type frames struct {
	// stages holds the steps that wait for each stage, and stagesLeft counts those that the update under way has yet to begin.
	stages     [stageCount][]*frameCallback
	stagesLeft int
	callbacks  []*frameCallback
	lastID     int64
	// next is the task that will update the rendering, if a frame has been asked for.
	next *task
	// last is when the display last refreshed for the page, and count how often it has.
	last  engine.Instant
	count int
}

type frameCallback struct {
	id       int64
	job      *engine.Job
	callback goja.Value
}

// newFramesModule is native/frames.
func newFramesModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	frames := &loop.frames
	realm.Method(exports, "requestAnimationFrame", func(call goja.FunctionCall) goja.Value {
		callback := loop.callbackArgument("requestAnimationFrame", call)
		frames.lastID++
		job := realm.Jobs.New(trace.Frame, "requestAnimationFrame")
		realm.Jobs.Enqueue(job)
		frames.callbacks = append(frames.callbacks, &frameCallback{frames.lastID, job, callback})
		loop.requestFrame(job)
		return realm.VM.ToValue(frames.lastID)
	})
	realm.Method(exports, "cancelAnimationFrame", func(call goja.FunctionCall) goja.Value {
		id := call.Argument(0).ToInteger()
		if index := slices.IndexFunc(frames.callbacks, func(other *frameCallback) bool { return other.id == id }); index >= 0 {
			realm.Jobs.Cancel(frames.callbacks[index].job)
			frames.callbacks = slices.Delete(frames.callbacks, index, index+1)
		}
		hasSteps := slices.ContainsFunc(frames.stages[:], func(steps []*frameCallback) bool { return len(steps) > 0 })
		if len(frames.callbacks) == 0 && !hasSteps && frames.next.leaveQueue() {
			frames.next = nil
		}
		return nil
	})
	realm.Method(exports, "atStage", func(call goja.FunctionCall) goja.Value {
		stage, job := int(call.Argument(0).ToInteger()), realm.Jobs.New(trace.Frame, call.Argument(1).String())
		realm.Jobs.Enqueue(job)
		frames.stages[stage] = append(frames.stages[stage], &frameCallback{job: job, callback: call.Argument(2)})
		if stage < stageCount-frames.stagesLeft {
			loop.requestFrame(job)
		}
		return nil
	})
	_ = exports.Set("stages", map[string]int{"animation": animationStage, "event": eventStage, "resize": resizeStage, "paint": paintStage})
	return exports
}

func (loop *loop) callbackArgument(api string, call goja.FunctionCall) goja.Value {
	if !engine.IsFunction(call.Argument(0)) {
		panic(loop.realm.NewError("TypeError", "Failed to execute '%s' on 'Window': parameter 1 is not of type 'Function'.", api))
	}
	return call.Argument(0)
}

// requestFrame asks for a rendering opportunity. During an animation that is the display's next
// refresh. Otherwise nobody knows how far off the refresh is, so the frame may overtake any task.
func (loop *loop) requestFrame(job *engine.Job) {
	frames, clock := &loop.frames, &loop.realm.Clock
	if frames.next != nil {
		return
	}
	frames.next = &task{job: job, runsOwnJobs: true, repeats: true}
	if refresh := frames.last.Add(frameInterval); frames.count > 0 && refresh.At > clock.Now() {
		loop.expect(frames.next, refresh)
		loop.letOvertake(overtaker{task: frames.next, notBefore: refresh.At})
		return
	}
	loop.expect(frames.next, clock.Expect(firstFrameDelay))
	loop.letOvertake(overtaker{task: frames.next})
}

// favourRendering puts a requested frame ahead of the ready tasks. Chromium does that to show the
// result of a click, and after a long task.
func (loop *loop) favourRendering() {
	frame := loop.frames.next
	if frame == nil || frame.priority == inputPriority || !loop.tasks.hasReady() || loop.yieldsTo(frame.job, true) {
		return
	}
	frame.leaveQueue()
	frame.priority = inputPriority
	loop.post(frame)
}

// updateTheRendering is the standard's, as far as a program can tell without layout.
func (loop *loop) updateTheRendering() {
	frames, realm := &loop.frames, loop.realm
	if frames.count++; frames.count > maxFrames {
		loop.stopEndless(frames.next.job.Span(), trace.Because("browser.endless-animation", nil))
	}
	refresh := frames.next.deadline
	frames.last = refresh.Add(max(realm.Clock.Now()-refresh.At, 0).Truncate(frameInterval))
	frames.next = nil
	loop.runStage(animationStage)
	loop.runStage(eventStage)
	loop.runFrameCallbacks()
	loop.runStage(resizeStage)
	loop.runStage(paintStage)
}

func (loop *loop) runStage(stage int) {
	frames := &loop.frames
	steps := frames.stages[stage]
	frames.stages[stage], frames.stagesLeft = nil, stageCount-stage-1
	for _, next := range steps {
		loop.realm.Jobs.Run(next.job, func() { loop.callLibrary(next.callback) })
		loop.cleanUpAfterRunningScript()
	}
}

// runFrameCallbacks runs those that were requested before it began, all with one time.
func (loop *loop) runFrameCallbacks() {
	frames, realm := &loop.frames, loop.realm
	realm.Clock.Reveal()
	timestamp := realm.VM.ToValue(engine.Milliseconds(frames.last.At.Round(100 * time.Microsecond)))
	for lastID := frames.lastID; len(frames.callbacks) > 0 && frames.callbacks[0].id <= lastID; {
		next := frames.callbacks[0]
		frames.callbacks = frames.callbacks[1:]
		realm.Jobs.Run(next.job, func() { loop.invoke(next.callback, nil, timestamp) })
		loop.cleanUpAfterRunningScript()
	}
}
