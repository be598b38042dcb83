package unknown

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

//go:embed js/support.js
var supportSource string

var supportProgram = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("unknown:support", "((module) => {"+supportSource+"\nreturn module.exports; })({})", true)
})

// support calls a function of js/support.js.
func (world *World) support(name string, arguments ...goja.Value) goja.Value {
	if world.values.support == nil {
		exports, err := world.realm.VM.RunProgram(supportProgram())
		if err != nil {
			panic(err)
		}
		world.values.support = exports.(*goja.Object)
	}
	return world.realm.MustCall(world.values.support.Get(name), nil, arguments...)
}

func isComparison(operator string) bool {
	return slices.Contains([]string{"===", "!==", "==", "!=", "<", "<=", ">", ">=", "in", "instanceof"}, operator)
}

func (world *World) operate(at *probe.Probe, operands []goja.Value) goja.Value {
	operator, vm := at.Name, world.realm.VM
	if operator == "++" || operator == "--" {
		world.values.stepped = operands[0]
	}
	world.noteOperands(at, operands)
	if operator == "in" {
		operands[0] = world.keyFor(operands[0])
	}
	hasUnknown := slices.ContainsFunc(operands, func(operand goja.Value) bool { return world.unknownOf(operand) != nil })
	switch {
	case hasUnknown && isComparison(operator):
		return vm.ToValue(world.compare(at, operator, operands[0], operands[1]))
	case hasUnknown && operator == "+" && slices.ContainsFunc(operands, world.isText):
		return world.template(nil, operands)
	case hasUnknown && len(operands) == 1:
		name := strings.TrimPrefix(strings.Replace(operator, "typeof", "typeof ", 1), "unary") + world.nameOf(operands[0])
		return world.derive(Derived, name, operator, operands...).proxy
	case hasUnknown:
		return world.derive(Derived, world.nameOf(operands[0])+" "+operator+" "+world.nameOf(operands[1]), operator, operands...).proxy
	case operator == "===" || operator == "!==":
		return vm.ToValue(operands[0].StrictEquals(operands[1]) == (operator == "==="))
	case operator == "==" || operator == "!=":
		return vm.ToValue(operands[0].Equals(operands[1]) == (operator == "=="))
	}
	return world.support(operator, operands...)
}

// noteOperands notes a promise that is computed with, or compared with a plain value.
func (world *World) noteOperands(at *probe.Probe, operands []goja.Value) {
	isPlain := func(operand goja.Value) bool {
		_, isObject := operand.(*goja.Object)
		return !isObject && !engine.IsNullish(operand)
	}
	if at.Name != "typeof" && at.Name != "in" && (!isComparison(at.Name) || slices.ContainsFunc(operands, isPlain)) {
		for _, operand := range operands {
			world.noteUse(at, operand)
		}
	}
}

func (world *World) isText(value goja.Value) bool {
	unknown := world.unknownOf(value)
	return goja.IsString(value) || unknown != nil && unknown.Origin == Text
}

func (world *World) template(at *probe.Probe, parts []goja.Value) goja.Value {
	var text strings.Builder
	running, outer := &builtInCall{}, world.calls.builtIn
	world.calls.builtIn = running
	defer func() { world.calls.builtIn = outer }()
	hasLetters := false
	for _, part := range parts {
		if at != nil {
			world.noteUse(at, part)
		}
		if goja.IsString(part) {
			hasLetters = hasLetters || part.ToBoolean()
		} else {
			part = world.support("text", part)
		}
		text.WriteString(part.String())
	}
	if !running.hasCoerced {
		return world.realm.VM.ToValue(text.String())
	}
	joined := world.derive(Text, text.String(), "template", parts...)
	if hasLetters {
		joined.truthy = yes
	}
	return joined.proxy
}

// nameOf writes a value as source would.
func (world *World) nameOf(value goja.Value) string {
	if unknown := world.unknownOf(value); unknown != nil {
		return unknown.Name
	}
	switch known := value.(type) {
	case *goja.Object:
		if engine.IsFunction(known) {
			return engine.Get(known, "name").String()
		}
		return "…"
	case *goja.Symbol:
		return "Symbol(" + known.String() + ")"
	}
	if goja.IsString(value) {
		return strconv.Quote(value.String())
	}
	return value.String()
}

func (world *World) update(at *probe.Probe, reference *goja.Object, operand []goja.Value) goja.Value {
	result := world.operate(at, append([]goja.Value{reference.Get("2")}, operand...))
	// A setter may step something else.
	before := world.values.stepped
	world.set(at, reference.Get("0"), reference.Get("1"), result)
	world.values.stepped = before
	return result
}
