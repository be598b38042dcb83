package unknown

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/probe"
)

// Origin says where an unknown came from.
type Origin uint8

// The origins.
const (
	// Ambient is an import, a global, or state that other code sets.
	Ambient Origin = iota
	Argument
	// Result is what an outside call gave, and Answer what an operation settled with.
	Result
	Answer
	Member
	// Derived is computed from other values, and Text is such a string.
	Derived
	Text
)

// Value is an unknown. The same path, or the same operation on the same values, gives the same one.
type Value struct {
	// Name is its source text, as far as that is known.
	Name   string
	Origin Origin
	// Parent is the holder of a member, the callee of a result, and the result of an answer.
	Parent *Value
	// Key is a member's name, and that of an import or a parameter.
	Key string
	// IsGiven is set for an argument of one of the scenario's calls.
	IsGiven bool
	// Giver is the actor that an argument was given to.
	Giver int
	// IsSum is set for the result of an addition or a subtraction.
	IsSum bool
	// Call is the outside call that gave a result.
	Call *Effect
	// Operation is set once it is awaited or chained.
	Operation *Operation

	// identity is the same in every run for the same value, and shape also for its twin in the other call.
	identity, shape uint64
	operands        []*Value
	proxy           *goja.Object
	members         map[string]goja.Value
	// written lists the members that the program has set.
	written []string
	// mark is the property by which an object remembers that this was spread into it.
	mark *goja.Symbol
	// turn counts the results of its probe before it.
	turn int
	// nesting counts the lists of which it is an element, at any remove.
	nesting   int
	isSettled bool
	// native gives the real thing that a call tries first, for a member of the fs module.
	native func() goja.Value
	facts
}

type values struct {
	byProxy    map[*goja.Object]*Value
	byIdentity map[uint64]*Value
	byMark     map[*goja.Symbol]*Value
	// counts numbers the results of each probe in each call.
	counts map[occurrence]int
	target *goja.Object
	// stepped is the operand of the last ++ or --.
	stepped goja.Value
	support *goja.Object
}

type occurrence struct {
	probe *probe.Probe
	actor int
}

// seed is fixed for the process, so that the runs of one function can be compared.
var seed = maphash.MakeSeed()

func hashOf(text string) uint64 { return maphash.String(seed, text) }

func mix(hash, more uint64) uint64 {
	hash = (hash ^ more) * 0x9e3779b97f4a7c15
	return hash ^ hash>>31
}

const maxNameLength = 80

// intern returns the unknown of an identity, which it makes from the sketch if it is new.
func (world *World) intern(sketch Value) *Value {
	all := &world.values
	if known := all.byIdentity[sketch.identity]; known != nil {
		return known
	}
	if all.byIdentity == nil {
		all.byIdentity, all.byProxy, all.counts = map[uint64]*Value{}, map[*goja.Object]*Value{}, map[occurrence]int{}
		all.target = world.support("target").(*goja.Object)
		_, _ = all.target.Delete("name"), all.target.Delete("length")
	}
	value := &sketch
	if name := []rune(value.Name); len(name) > maxNameLength {
		value.Name = string(name[:maxNameLength]) + "…"
	}
	value.proxy = world.newProxy(value)
	all.byIdentity[value.identity], all.byProxy[value.proxy] = value, value
	return value
}

// unknownOf returns the unknown that a JavaScript value stands for, or nil.
func (world *World) unknownOf(value goja.Value) *Value {
	if object, ok := value.(*goja.Object); ok {
		return world.values.byProxy[object]
	}
	return nil
}

// ambient returns the unknown that is the same for every call.
func (world *World) ambient(name, key string) *Value {
	identity := hashOf("ambient " + key)
	return world.intern(Value{Name: name, Key: name, Origin: Ambient, identity: identity, shape: identity})
}

// fresh makes the next unknown of a probe.
func (world *World) fresh(at *probe.Probe, sketch Value) *Value {
	if world.values.counts == nil {
		world.ambient("", "")
	}
	where := occurrence{at, world.actor()}
	sketch.turn = world.values.counts[where]
	world.values.counts[where]++
	sketch.shape = mix(uint64(at.ID), uint64(world.values.counts[where]))
	sketch.identity = mix(sketch.shape, uint64(where.actor+firstCall+maxStages))
	for _, operand := range sketch.operands {
		sketch.nesting = max(sketch.nesting, operand.nesting)
	}
	return world.intern(sketch)
}

// child returns the unknown that follows from another by a key.
func (world *World) child(parent *Value, origin Origin, key, name string) *Value {
	step := mix(hashOf(key), uint64(origin))
	return world.intern(Value{
		Name: name, Origin: origin, Parent: parent, Key: key, nesting: parent.nesting,
		identity: mix(parent.identity, step), shape: mix(parent.shape, step),
	})
}

// memberOf reads a property of an unknown.
func (world *World) memberOf(holder *Value, key string) goja.Value {
	if known := holder.members[key]; known != nil {
		return known
	}
	if holder == world.globals.self {
		return world.global(key, nil)
	}
	if real := world.realMember(holder, key); real != nil {
		return real
	}
	name, isElement := holder.Name+"."+key, isIndex(key)
	if isElement = isElement || strings.HasPrefix(key, keyMarker); isElement {
		name = holder.Name + "[" + shownKey(key) + "]"
	}
	member := world.child(holder, Member, key, name)
	if isElement {
		member.nesting = holder.nesting + 1
	}
	if key == "length" || key == "size" {
		member.raiseFloor(0, false)
	}
	return member.proxy
}

// derive returns the unknown that an operation gives for some values, known or not.
func (world *World) derive(origin Origin, name, operation string, operands ...goja.Value) *Value {
	sketch := Value{Name: name, Origin: origin, IsSum: operation == "+" || operation == "-", identity: hashOf(operation)}
	sketch.shape = sketch.identity
	for _, operand := range operands {
		seen := world.snapshot(operand)
		sketch.identity, sketch.shape = mix(sketch.identity, seen.Identity), mix(sketch.shape, seen.Shape)
		for _, source := range seen.Unknowns {
			sketch.operands, sketch.nesting = append(sketch.operands, source), max(sketch.nesting, source.nesting)
		}
	}
	return world.intern(sketch)
}

// maxNesting is how deep lists go, so that walking an unknown tree comes to an end.
const maxNesting = 2

// elementsOf gives the list that an unknown is when it is iterated.
func (world *World) elementsOf(list *Value) []goja.Value {
	length := world.unknownOf(world.memberOf(list, "length"))
	if list.nesting >= maxNesting || length != nil && length.excludes(1) && length.excludes(2) && !length.excludes(0) {
		return nil
	}
	return world.firstMembers(list, 2)
}

func (world *World) firstMembers(list *Value, count int) []goja.Value {
	members := make([]goja.Value, count)
	for index := range members {
		members[index] = world.memberOf(list, strconv.Itoa(index))
	}
	return members
}

func (world *World) array(items []goja.Value) *goja.Object {
	list := make([]any, len(items))
	for index, item := range items {
		list[index] = item
	}
	return world.realm.VM.NewArray(list...)
}

// shown is how an unknown appears in a string or a log.
func (value *Value) shown() string {
	if value.Origin == Text {
		return value.Name
	}
	return "‹" + value.Name + "›"
}

// Root follows a member back to the unknown that it belongs to.
func (value *Value) Root() *Value {
	for value.Origin == Member {
		value = value.Parent
	}
	return value
}

// Eldest follows members, results and answers back to the unknown that they all come from.
func (value *Value) Eldest() *Value {
	for value.Parent != nil {
		value = value.Parent
	}
	return value
}

func isIndex(key string) bool { return key != "" && key[0] >= '0' && key[0] <= '9' }

// IsElement reports whether it is an element of an unknown list.
func (value *Value) IsElement() bool { return value.Origin == Member && isIndex(value.Key) }

// IsPromisedByPlatform reports whether it is the result of `fs/promises`, or the body of a response to `fetch`.
func (value *Value) IsPromisedByPlatform() bool {
	if value.Origin != Result || value.Parent == nil || value.Parent.Parent == nil {
		return false
	}
	method, owner := value.Parent.Key, value.Parent.Parent
	if owner.Origin == Answer && owner.Parent.callProbe() != nil {
		return owner.Parent.callProbe().Text == "fetch" && (method == "json" || method == "text")
	}
	return method != "watch" && method != "glob" && (owner.Key == "promises" || owner.identity == hashOf("ambient module fs/promises"))
}

// isError reports whether it is what an operation failed with, or is made by a class named as an error.
func (value *Value) isError() bool {
	return value.Key == "failure" || value.Call != nil && value.Call.Probe.Kind == probe.New && reportsFailure(value.Call.Name)
}

// StemsWithoutAsking reports whether it was computed from the answer to a call, with no other
// operation between them.
func (value *Value) StemsWithoutAsking(result *Value) (found bool) {
	value.Sources(func(source *Value) bool {
		found = found || source == result
		return source.Operation == nil || source.Parent == result
	})
	return found
}

// IsFalsy reports whether a condition has found it so.
func (value *Value) IsFalsy() bool { return value.isTruthy() == no }

// IsChanged reports whether the program has set any of its members.
func (value *Value) IsChanged() bool { return len(value.written) > 0 }

// Identity is the same for the same unknown in every run of one function.
func (value *Value) Identity() uint64 { return value.identity }

// Sources calls visit with the value and all that it was computed from, until visit returns false
// for each line of descent.
func (value *Value) Sources(visit func(*Value) bool) {
	var seen []*Value
	var walk func(*Value)
	walk = func(next *Value) {
		if next == nil || slices.Contains(seen, next) {
			return
		}
		if seen = append(seen, next); visit(next) {
			walk(next.Parent)
			for _, operand := range next.operands {
				walk(operand)
			}
		}
	}
	walk(value)
}

// Stems reports whether the value, or anything that it was computed from, passes a test.
func (value *Value) Stems(test func(*Value) bool) (found bool) {
	value.Sources(func(source *Value) bool {
		found = found || test(source)
		return !found
	})
	return found
}
