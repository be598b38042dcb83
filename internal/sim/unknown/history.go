package unknown

import (
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// EffectKind says what an Effect is.
type EffectKind uint8

// The kinds of effect.
const (
	// Starts and Finishes are those of a call of the scenario.
	Starts EffectKind = iota
	Finishes
	// CallsOutside also stands for clearing a timer, and Listens for adding a listener.
	CallsOutside
	Listens
	Answers
	Fails
	Reads
	Writes
	Decides
	Awaits
	Returns
	Finalises
	// UsesPromise is a pending promise that is tested, read or computed with.
	UsesPromise
	// GoesUnhandled is a rejection that had no handler when its task was over, and IsHandledLate the
	// handler that it then got.
	GoesUnhandled
	IsHandledLate
	// Joins is a promise being given to a combinator, or to `then`.
	Joins
	// Fires is a timer's callback being entered.
	Fires
)

// Effect is one thing that a call did, or that happened to it.
type Effect struct {
	Kind  EffectKind
	Probe *probe.Probe
	// Index is its place in the history, Job the engine's job, and Task counts the tasks before it.
	Index, Job, Task int
	// Actor is the call: 1 or 2.
	Actor  int
	Strand *Strand

	// Cell and Content are what was read or written. IsOwn is set if only this call can reach the cell.
	Cell    Cell
	Content Snapshot
	IsOwn   bool
	// Callee is what an outside call called, and Receiver the unknown of which that, or a cell, is a member.
	Callee, Receiver *Value
	// Name is the last word of the callee, or the event that is listened for.
	Name      string
	Arguments []Snapshot
	Result    *Value
	Operation *Operation
	// Promise is the strand whose promise is meant.
	Promise *Strand
	// Subjects and Outcome are those of a decision.
	Subjects []*Value
	Outcome  bool
}

// note adds to the history, if one is kept. It returns the effect in any case.
func (world *World) note(effect Effect) *Effect {
	effect.Job, effect.Task, effect.Strand = world.realm.Jobs.Current().ID(), world.scenario.tasks, world.strand()
	if effect.Actor == 0 {
		effect.Actor = world.actor()
	}
	effect.Index = len(world.History)
	if world.plan.Watches && world.scenario.isCalling() && !world.calls.isLooking {
		world.History = append(world.History, &effect)
	}
	return &effect
}

// Snapshot is a value as it was at one moment.
type Snapshot struct {
	// Identity is equal for equal values, also in another run. Shape is so for the twins of two calls.
	Identity, Shape uint64
	// Unknown is set if the value itself is unknown, and Unknowns holds those anywhere in it.
	Unknown  *Value
	Unknowns []*Value
	// Text is set for a string, and Words holds the strings anywhere in the value.
	Text  string
	Words []string
	// Keys holds the names of the properties anywhere in it.
	Keys []string
	// IsError is set for an error, and for what a failed operation gave.
	IsError bool
	// IsEmpty is set for a falsy value, and for a collection or plain object with nothing in it.
	IsEmpty, IsNullish bool
	IsNull, IsTrue     bool
	// Functions counts the functions in it.
	Functions int

	objects []*goja.Object
}

// Holds reports whether the value is, or contains, the holder of a cell.
func (seen Snapshot) Holds(cell Cell) bool { return slices.Contains(seen.objects, cell.holder) }

// IsObject reports whether it is an object of the program's own.
func (seen Snapshot) IsObject() bool { return len(seen.objects) > 0 }

// Holding reports whether the value is, or contains, an unknown.
func (seen Snapshot) Holding(value *Value) bool { return slices.Contains(seen.Unknowns, value) }

// Stems reports whether any unknown in the value stems from one that passes a test.
func (seen Snapshot) Stems(test func(*Value) bool) bool {
	return slices.ContainsFunc(seen.Unknowns, func(value *Value) bool { return value.Stems(test) })
}

// A snapshot looks no further than this.
const (
	snapshotDepth   = 4
	snapshotObjects = 24
	snapshotWidth   = 32
)

// firstTimeStamp is below any reading of the clock. Two runs may read it at different moments.
const firstTimeStamp = 1e12

func (world *World) snapshot(value goja.Value) Snapshot {
	seen := Snapshot{Unknown: world.unknownOf(value), IsNullish: engine.IsNullish(value), IsNull: goja.IsNull(value), IsTrue: world.realm.VM.ToValue(true) == value}
	wasLooking := world.calls.isLooking
	world.calls.isLooking = true
	parts := world.look(&seen, value, snapshotDepth)
	world.calls.isLooking = wasLooking
	if object, isObject := value.(*goja.Object); isObject {
		seen.IsEmpty, seen.IsError = parts == 0, object.ClassName() == "Error" || seen.Unknown != nil && seen.Unknown.isError()
	} else if seen.IsEmpty = seen.IsNullish || !value.ToBoolean(); goja.IsString(value) {
		seen.Text = value.String()
	}
	return seen
}

// look adds a value to a snapshot, and returns the number of its parts, or -1 if it is no container.
func (world *World) look(seen *Snapshot, value goja.Value, depth int) int {
	add := func(identity, shape uint64) {
		seen.Identity, seen.Shape = mix(seen.Identity, identity), mix(seen.Shape, shape)
	}
	word := func(text string) { add(hashOf(text), hashOf(text)) }
	object, isObject := value.(*goja.Object)
	switch unknown := world.unknownOf(value); {
	case unknown != nil:
		add(unknown.identity, unknown.shape)
		seen.Unknowns = append(seen.Unknowns, unknown)
		return -1
	case value == nil:
		return -1
	case goja.IsNumber(value) && value.ToFloat() > firstTimeStamp:
		word("time")
		return -1
	case goja.IsString(value):
		seen.Words = append(seen.Words, value.String())
		fallthrough
	case !isObject:
		word(world.nameOf(value))
		return -1
	case engine.IsFunction(object):
		seen.Functions++
		word("function")
		return -1
	case depth == 0 || len(seen.objects) == snapshotObjects || slices.Contains(seen.objects, object):
		return -1
	}
	seen.objects = append(seen.objects, object)
	keys, parts, isContainer := world.partsOf(object)
	for index, part := range parts {
		if index < len(keys) {
			word(keys[index])
			seen.Keys = append(seen.Keys, keys[index])
		}
		world.look(seen, part, depth-1)
	}
	word(object.ClassName())
	if !isContainer {
		return -1
	}
	return len(parts)
}

// partsOf lists what an object holds. A getter that throws ends the list.
func (world *World) partsOf(object *goja.Object) (keys []string, parts []goja.Value, isContainer bool) {
	_ = world.realm.Try(func() {
		if isContainer = isCollection(object); isContainer {
			world.realm.VM.ForOf(object, func(item goja.Value) bool {
				parts = append(parts, item)
				return len(parts) < snapshotWidth
			})
			return
		}
		prototype := object.Prototype()
		isContainer = object.ClassName() == "Object" && (prototype == nil || prototype.Prototype() == nil)
		keys = object.Keys()
		for _, key := range keys[:min(len(keys), snapshotWidth)] {
			parts = append(parts, object.Get(key))
		}
		if len(world.values.byMark) > 0 {
			for _, symbol := range object.Symbols() {
				if source := world.values.byMark[symbol]; source != nil {
					parts = append(parts, source.proxy)
				}
			}
		}
	})
	return keys, parts, isContainer
}

func isCollection(object *goja.Object) bool {
	if object.ClassName() == "Array" {
		return true
	}
	tag := object.GetSymbol(goja.SymToStringTag)
	return tag != nil && goja.IsString(tag) && (tag.String() == "Map" || tag.String() == "Set")
}
