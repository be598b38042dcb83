package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// nativeSource is the file of a stack frame that runs Go.
const nativeSource = "<native>"

// loadedScript is one of the user's scripts, with the functions that this run has entered.
type loadedScript struct {
	*Script
	entered []bool
	// lastStretch counts, for each function, the stretches up to the last that ran it.
	lastStretch []int32
}

// Places finds where in the user's code a run is.
type Places struct {
	realm          *Realm
	scripts        []*loadedScript
	scriptByName   map[string]*loadedScript
	scriptBySerial map[int]*loadedScript
	lastScript     *loadedScript
	frames         []goja.StackFrame
}

func (places *Places) adopt(script *Script) {
	if places.scriptByName == nil {
		places.scriptByName, places.scriptBySerial = map[string]*loadedScript{}, map[int]*loadedScript{}
	}
	if places.scriptByName[script.Name] == nil {
		loaded := &loadedScript{script, make([]bool, len(script.Marks)), make([]int32, len(script.Marks))}
		places.scripts = append(places.scripts, loaded)
		places.scriptByName[script.Name], places.scriptBySerial[script.Serial] = loaded, loaded
	}
}

// mark decodes a hook's first argument. The script is nil for the simulator's own JavaScript.
func (places *Places) mark(code int64) (*loadedScript, int) {
	serial, index := int(code>>MarkBits), int(code&(1<<MarkBits-1))
	if places.lastScript == nil || places.lastScript.Serial != serial {
		places.lastScript = places.scriptBySerial[serial]
	}
	if places.lastScript == nil || index >= len(places.lastScript.Marks) {
		return nil, 0
	}
	return places.lastScript, index
}

func (places *Places) ofMark(code int64) *Place {
	if script, index := places.mark(code); script != nil {
		return script.Locator.Mark(index)
	}
	return nil
}

func (places *Places) ofFrame(frame *goja.StackFrame) *Place {
	if script := places.scriptByName[frame.SrcName()]; script != nil {
		return script.Locator.Frame(*frame)
	}
	return nil
}

func (places *Places) first(frames []goja.StackFrame, skipForwarding bool) *Place {
	for index := range frames {
		if place := places.ofFrame(&frames[index]); place != nil && (!skipForwarding || !place.Forwards) {
			return place
		}
	}
	return nil
}

// ofCall finds the innermost call of the user's. With none on the stack, as in
// `.then(console.log)`, it is the call that asked for the running job.
func (places *Places) ofCall(skipForwarding bool) *Place {
	const nearDepth = 4
	for _, depth := range [...]int{nearDepth, 0} {
		places.frames = places.realm.VM.CaptureCallStack(depth, places.frames[:0])
		if place := places.first(places.frames, skipForwarding); place != nil {
			return place
		}
	}
	if places.realm.Jobs.current == nil {
		return nil
	}
	return places.realm.Jobs.current.place
}

func (places *Places) here() *Place { return places.ofCall(false) }

// isResultDiscarded reports whether the running native function was called straight from a
// statement of the user's. It reads the frames that here has just captured.
func (places *Places) isResultDiscarded() bool {
	// A Caller follows every promise.
	if places.realm.caller != nil || len(places.frames) < 2 {
		return false
	}
	place := places.ofFrame(&places.frames[1])
	return place != nil && place.IsStatement && strings.HasSuffix(place.Callee, ".then")
}

// Here returns the user's call that is being made.
func (places *Places) Here() trace.Span { return places.here().span() }

// isOutermost reports whether the function that called a hook is the only one of the user's on the stack.
func (places *Places) isOutermost() bool {
	const hookAndFunction = 2
	for _, depth := range [...]int{hookAndFunction + 1, 0} {
		places.frames = places.realm.VM.CaptureCallStack(depth, places.frames[:0])
		if places.first(places.frames[min(hookAndFunction, len(places.frames)):], false) != nil {
			return false
		}
	}
	return true
}

// IsLoadingPackage reports whether an installed package's top level has made the running call, with
// none of the user's own code in between, and whether a package would catch what that throws.
func (places *Places) IsLoadingPackage() (isLoading, isGuarded bool) {
	for _, frame := range places.realm.VM.CaptureCallStack(0, nil) {
		place := places.ofFrame(&frame)
		if place == nil {
			continue
		}
		if !project.IsInstalled(place.Span.File) {
			break
		}
		isLoading, isGuarded = isLoading || place.IsTopLevel, isGuarded || place.IsGuarded
	}
	return isLoading, isLoading && isGuarded
}

// IsUserCalling reports whether the innermost JavaScript on the stack is the user's.
func (places *Places) IsUserCalling() bool {
	for _, frame := range places.realm.VM.CaptureCallStack(4, nil) {
		if name := frame.SrcName(); name != nativeSource {
			return places.scriptByName[name] != nil
		}
	}
	return false
}

// isLibraryCalling reports whether there is JavaScript on the stack, and the innermost is not the user's.
func (places *Places) isLibraryCalling() bool {
	frames := places.realm.VM.CaptureCallStack(4, nil)
	index := slices.IndexFunc(frames, func(frame goja.StackFrame) bool { return frame.SrcName() != nativeSource })
	return index >= 0 && places.scriptByName[frames[index].SrcName()] == nil
}

// Running returns the innermost JavaScript on the stack. The script is nil unless that is the user's.
func (places *Places) Running() (*Script, goja.StackFrame) {
	for _, frame := range places.realm.VM.CaptureCallStack(1, nil) {
		if loaded := places.scriptByName[frame.SrcName()]; loaded != nil {
			return loaded.Script, frame
		}
	}
	return nil, goja.StackFrame{}
}

// OfFunction finds one of the user's functions.
func (places *Places) OfFunction(function goja.Value) trace.Span {
	return places.ofMark(places.realm.Functions.markOf(function)).span()
}

const maxRecordedFrames = 16

func (places *Places) stack() []trace.StackFrame {
	var stack []trace.StackFrame
	for _, frame := range places.realm.VM.CaptureCallStack(4*maxRecordedFrames, nil) {
		if place := places.ofFrame(&frame); place != nil && len(stack) < maxRecordedFrames {
			stack = append(stack, trace.StackFrame{Function: place.Function, Span: place.Span})
		}
	}
	return stack
}
