package unknown

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// Cell is a place that holds state: a variable, a property, an entry of a collection, or the whole
// content of one.
type Cell struct {
	// holder is nil for a variable of the top level.
	holder *goja.Object
	key    string
}

// contentKey is the key of the cell that stands for everything in an array, a map or a set.
const contentKey = "\x00content"

// IsContent reports whether the cell is the whole content of a collection.
func (cell Cell) IsContent() bool { return cell.key == contentKey }

// SharesHolder reports whether two cells belong to one object.
func (cell Cell) SharesHolder(other Cell) bool {
	return cell.holder != nil && cell.holder == other.holder
}

// heap knows which objects a call made for itself.
type heap struct {
	makers map[*goja.Object]int
	// changed holds the cells that the scenario's calls have written, and with no key their holders.
	changed map[Cell]bool
	// checked holds the cells that were found empty, or tested.
	checked map[Cell]bool
}

func (world *World) made(at *probe.Probe, object *goja.Object) goja.Value {
	if at.Count > 0 {
		if source := world.spreadInto(object); source != nil {
			world.open(object, source)
		}
	}
	if world.scenario.isCalling() {
		if world.heap.makers == nil {
			world.heap.makers = map[*goja.Object]int{}
		}
		world.heap.makers[object] = world.actor()
	}
	return object
}

// isOwn reports whether a holder belongs to the running call alone: the call made it, was given it,
// or got it from an outside call of its own.
func (world *World) isOwn(holder *goja.Object) bool {
	value := world.values.byProxy[holder]
	if value == nil {
		return holder != nil && world.heap.makers[holder] == world.actor()
	}
	switch root := value.Root(); root.Origin {
	case Argument:
		return root.IsGiven
	case Result:
		return root.Call == nil || root.Call.Actor == world.actor()
	case Answer:
		return root.Parent.Operation == nil || root.Parent.Operation.Actor == world.actor()
	}
	return false
}

// touch notes a read or a write.
func (world *World) touch(kind EffectKind, at *probe.Probe, cell Cell, content goja.Value) {
	if !world.scenario.isCalling() {
		return
	}
	isOwn := world.isOwn(cell.holder)
	all := &world.heap
	if all.changed == nil {
		all.changed, all.checked = map[Cell]bool{}, map[Cell]bool{}
	}
	if kind == Reads && (engine.IsNullish(content) || at.Use == probe.Tested) {
		all.checked[cell] = true
	}
	if kind == Writes {
		// What fills an empty slot is meant to pass the test that the slot failed.
		if value := world.unknownOf(content); value != nil && all.checked[cell] && value.isTruthy() == open && value.Origin != Argument {
			value.truthy = yes
		}
		if all.changed[cell], all.changed[Cell{holder: cell.holder}] = true, true; !isOwn {
			world.event(trace.WriteSite, at.Locate(), at.Text)
		}
	}
	if world.plan.Watches {
		effect := Effect{Kind: kind, Probe: at, Cell: cell, IsOwn: isOwn, Receiver: world.values.byProxy[cell.holder], Content: world.snapshot(content)}
		if world.note(effect); kind == Writes && !isOwn {
			world.keep(effect.Content)
			world.HasLeftFunctions = world.HasLeftFunctions || effect.Content.Functions > 0
		}
	}
}

func variableCell(at *probe.Probe, frame goja.Value) Cell {
	holder, _ := frame.(*goja.Object)
	return Cell{holder, at.Name}
}

func (world *World) readVariable(at *probe.Probe, frame, content goja.Value) goja.Value {
	world.touch(Reads, at, variableCell(at, frame), content)
	return world.orSetElsewhere(at, variableCell(at, frame), content)
}

func (world *World) writeVariable(at *probe.Probe, frame, content goja.Value) goja.Value {
	world.touch(Writes, at, variableCell(at, frame), content)
	return content
}

// orSetElsewhere puts an unknown in place of outer state that is used as an object while it is still
// empty: some other function, such as a `connect`, must have set it.
func (world *World) orSetElsewhere(at *probe.Probe, cell Cell, content goja.Value) goja.Value {
	if at.Use != probe.Dereferenced || !engine.IsNullish(content) || world.scenario.isCalling() && world.isOwn(cell.holder) {
		return content
	}
	return world.ambient(at.Text, "state "+at.Text).proxy
}

// keyMarker starts the property name that stands for an unknown key.
const keyMarker = "‹"

// keyFor gives each unknown a property name of its own.
func (world *World) keyFor(key goja.Value) goja.Value {
	value := world.unknownOf(key)
	switch {
	case value == nil:
		return key
	case value.equals != nil:
		return value.equals
	}
	return world.realm.VM.ToValue(keyMarker + value.Name + "›" + strconv.FormatUint(value.identity, 36))
}

func shownKey(key string) string {
	if name, isUnknown := strings.CutPrefix(key, keyMarker); isUnknown {
		return name[:max(strings.LastIndex(name, "›"), 0)]
	}
	return key
}

// holderFor returns the object whose member is used, or throws as V8 would.
func (world *World) holderFor(object, key goja.Value) *goja.Object {
	if engine.IsNullish(object) {
		panic(world.realm.NewError("TypeError", "Cannot read properties of %s (reading '%s')", object, shownKey(key.String())))
	}
	return object.ToObject(world.realm.VM)
}

func (world *World) get(at *probe.Probe, object, written goja.Value) goja.Value {
	key := world.keyFor(written)
	holder := world.holderFor(object, key)
	if symbol, ok := key.(*goja.Symbol); ok {
		return holder.GetSymbol(symbol)
	}
	name := key.String()
	content := world.property(holder, name)
	if content == nil && world.unknownOf(written) != nil {
		content = world.lookUp(at, Cell{holder, name}, written, len(holder.Keys()))
	}
	if content == nil {
		content = goja.Undefined()
	}
	if _, isObject := object.(*goja.Object); !isObject {
		return content
	}
	if !isChaining(name) {
		world.noteUse(at, object)
	}
	cell := world.cellOf(holder, name)
	world.touch(Reads, at, cell, content)
	return world.orSetElsewhere(at, cell, content)
}

func (world *World) cellOf(holder *goja.Object, name string) Cell {
	if holder.ClassName() == "Array" && name == "length" || name == "size" && isCollection(holder) {
		return Cell{holder, contentKey}
	}
	return Cell{holder, name}
}

// lookUp decides whether a collection has an entry for an unknown key that the calls have not put
// there: it may have come filled, or other code may have filled it. It gives the entry, or nil.
func (world *World) lookUp(at *probe.Probe, cell Cell, key goja.Value, size int) goja.Value {
	isOwn := world.scenario.isCalling() && world.isOwn(cell.holder)
	if world.heap.changed[cell] || isOwn && (size == 0 || world.heap.changed[Cell{holder: cell.holder}]) {
		return nil
	}
	holder := strings.TrimSuffix(strings.Split(at.Text, "[")[0], "."+at.Name)
	entry, asked := world.derive(Derived, holder+"["+world.nameOf(key)+"]", "entry of "+holder, key), *at
	asked.Prefers = size > 0 && !world.heap.changed[Cell{holder: cell.holder}] || at.Use == probe.Dereferenced
	if asked.Kind = probe.Test; goja.IsUndefined(world.test(&asked, entry.proxy)) {
		return nil
	}
	return entry.proxy
}

// property gives nil for one that is missing.
func (world *World) property(holder *goja.Object, name string) goja.Value {
	if value := world.values.byProxy[holder]; value != nil {
		return world.memberOf(value, name)
	}
	content := holder.Get(name)
	if content == nil {
		if source := world.spreadInto(holder); source != nil {
			return world.memberOf(source, name)
		}
	}
	return content
}

func (world *World) set(at *probe.Probe, object, key, content goja.Value) goja.Value {
	key = world.keyFor(key)
	holder := world.holderFor(object, key)
	if symbol, ok := key.(*goja.Symbol); ok {
		_ = holder.SetSymbol(symbol, content)
		return content
	}
	name := key.String()
	if value := world.values.byProxy[holder]; value != nil {
		value.store(name, content)
		world.handOverMember(at, value, name, content)
	} else if err := holder.Set(name, content); err != nil {
		// A setter's own exception goes on. A refused assignment passes in silence, as in sloppy code.
		if thrown, ok := err.(*goja.Exception); ok && !strings.HasPrefix(thrown.Value().String(), "TypeError: Cannot ") { //nolint:errorlint
			panic(thrown)
		}
	}
	world.touch(Writes, at, world.cellOf(holder, name), content)
	return content
}

func (world *World) delete(at *probe.Probe, object, key goja.Value) goja.Value {
	key = world.keyFor(key)
	holder := world.holderFor(object, key)
	if symbol, ok := key.(*goja.Symbol); ok {
		return world.realm.VM.ToValue(holder.DeleteSymbol(symbol) == nil)
	}
	if value := world.values.byProxy[holder]; value != nil {
		value.store(key.String(), goja.Undefined())
	}
	world.touch(Writes, at, Cell{holder, key.String()}, goja.Undefined())
	return world.realm.VM.ToValue(holder.Delete(key.String()) == nil)
}

func (world *World) unpack(at *probe.Probe, subject goja.Value) goja.Value {
	world.noteUse(at, subject)
	object, isObject := subject.(*goja.Object)
	switch value := world.unknownOf(subject); {
	case value != nil && at.Count > 0:
		elements := world.firstMembers(value, at.Count)
		for index, name := range at.Names {
			if element := world.unknownOf(elements[index]); element != nil && name != "" {
				element.Name = name
			}
		}
		return world.array(elements)
	case value != nil || !isObject:
	case at.Count != 0:
		world.touch(Reads, at, Cell{object, contentKey}, object)
	default:
		if source := world.spreadInto(object); source != nil {
			world.open(object, source)
		}
	}
	return subject
}

// keysOf gives for…in two keys of an unknown.
func (world *World) keysOf(subject goja.Value) goja.Value {
	value := world.unknownOf(subject)
	if value == nil {
		return subject
	}
	keys := world.realm.VM.CreateObject(nil)
	for _, key := range world.keyList(value) {
		_ = keys.Set(world.keyFor(key).String(), true)
	}
	return keys
}

func (world *World) keyList(value *Value) []goja.Value {
	return world.elementsOf(world.child(value, Derived, "keys", "Object.keys("+value.Name+")"))
}

// items reads an array.
func (world *World) items(list *goja.Object) []goja.Value {
	const most = 1000
	items := make([]goja.Value, min(engine.Get(list, "length").ToInteger(), most))
	for index := range items {
		items[index] = engine.Get(list, strconv.Itoa(index))
	}
	return items
}
