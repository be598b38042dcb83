package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// loadedScript is one of the user's scripts, with the functions that this run has entered.
type loadedScript struct {
	*Script
	entered []bool
}

// isReachable reports whether a function ran, or was handed to a call by one that could have.
func (loaded *loadedScript) isReachable(function int, seen map[int]bool) bool {
	if function == 0 || loaded.entered[function] {
		return true
	}
	if seen[function] {
		return false
	}
	seen[function] = true
	return slices.ContainsFunc(loaded.Marks[function].HandedOverIn, func(giver int) bool { return loaded.isReachable(giver, seen) })
}

type siteState struct {
	scripts        []*loadedScript
	scriptByName   map[string]*loadedScript
	scriptBySerial map[int]*loadedScript
	lastScript     *loadedScript
	frames         []goja.StackFrame
}

func (realm *Realm) adopt(script *Script) {
	if realm.scriptByName == nil {
		realm.scriptByName, realm.scriptBySerial = map[string]*loadedScript{}, map[int]*loadedScript{}
	}
	if realm.scriptByName[script.Name] == nil {
		loaded := &loadedScript{script, make([]bool, len(script.Marks))}
		realm.scripts = append(realm.scripts, loaded)
		realm.scriptByName[script.Name], realm.scriptBySerial[script.Serial] = loaded, loaded
	}
}

// mark decodes a hook's first argument. The script is nil for the simulator's own JavaScript.
func (realm *Realm) mark(code int64) (*loadedScript, int) {
	serial, index := int(code>>MarkBits), int(code&(1<<MarkBits-1))
	if realm.lastScript == nil || realm.lastScript.Serial != serial {
		realm.lastScript = realm.scriptBySerial[serial]
	}
	if realm.lastScript == nil || index >= len(realm.lastScript.Marks) {
		return nil, 0
	}
	return realm.lastScript, index
}

func (realm *Realm) markSite(code int64) *Site {
	if script, index := realm.mark(code); script != nil {
		return script.Locator.Mark(index)
	}
	return nil
}

func (realm *Realm) frameSite(frame *goja.StackFrame) *Site {
	if script := realm.scriptByName[frame.SrcName()]; script != nil {
		return script.Locator.Frame(*frame)
	}
	return nil
}

func (realm *Realm) firstSite(frames []goja.StackFrame, skipForwarding bool) *Site {
	for index := range frames {
		if site := realm.frameSite(&frames[index]); site != nil && (!skipForwarding || !site.Forwards) {
			return site
		}
	}
	return nil
}

// callSite finds the innermost call of the user's. With none on the stack, as in
// `.then(console.log)`, it is the call that asked for the running job.
func (realm *Realm) callSite(skipForwarding bool) *Site {
	const nearDepth = 4
	for _, depth := range [...]int{nearDepth, 0} {
		realm.frames = realm.VM.CaptureCallStack(depth, realm.frames[:0])
		if site := realm.firstSite(realm.frames, skipForwarding); site != nil {
			return site
		}
	}
	if realm.current == nil {
		return nil
	}
	return realm.current.site
}

func (realm *Realm) here() *Site { return realm.callSite(false) }

// isResultDiscarded reports whether the running native function was called straight from a
// statement of the user's. It reads the frames that here has just captured.
func (realm *Realm) isResultDiscarded() bool {
	if len(realm.frames) < 2 {
		return false
	}
	site := realm.frameSite(&realm.frames[1])
	return site != nil && site.IsStatement && strings.HasSuffix(site.Callee, ".then")
}

// Here returns the user's call that is being made.
func (realm *Realm) Here() trace.Span { return realm.here().span() }

// IsUserCalling reports whether the innermost JavaScript on the stack is the user's.
func (realm *Realm) IsUserCalling() bool {
	for _, frame := range realm.VM.CaptureCallStack(4, nil) {
		if name := frame.SrcName(); name != "<native>" {
			return realm.scriptByName[name] != nil
		}
	}
	return false
}

// FunctionSpan finds one of the user's functions. Among equal texts it takes the first that does
// not start before near.
func (realm *Realm) FunctionSpan(function goja.Value, near trace.Span) trace.Span {
	var source string
	var found trace.Span
	_ = realm.Try(func() { source = function.String() })
	for _, script := range realm.scripts {
		for index, mark := range script.Marks {
			if mark.Source == source && source != "" {
				found = script.Locator.Mark(index).span()
				if found.File == near.File && found.Start.Compare(near.Start) >= 0 {
					return found
				}
			}
		}
	}
	return found
}

const maxRecordedFrames = 16

func (realm *Realm) stack() []trace.StackFrame {
	var stack []trace.StackFrame
	for _, frame := range realm.VM.CaptureCallStack(4*maxRecordedFrames, nil) {
		if site := realm.frameSite(&frame); site != nil && len(stack) < maxRecordedFrames {
			stack = append(stack, trace.StackFrame{Function: site.Function, Span: site.Span})
		}
	}
	return stack
}
