package engine

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// rule reads a field of the model's descriptor by its name in lowerCamelCase.
func (libraries *Libraries) rule(name string) goja.Value {
	realm := libraries.realm
	field := reflect.ValueOf(&realm.Request.Model).Elem().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
	switch {
	case !field.IsValid():
		panic(realm.NewError("TypeError", "the simulator has no rule %s", name))
	case field.Kind() == reflect.String:
		return realm.VM.ToValue(field.String())
	case field.CanInt():
		return realm.VM.ToValue(field.Int())
	}
	return realm.VM.ToValue(field.Interface())
}

// reasonOf reads the code and the arguments that a library gave to host.assume or host.stop.
func reasonOf(call goja.FunctionCall) trace.Reason {
	reason := trace.Reason{Code: call.Argument(0).String()}
	if given, ok := call.Argument(1).(*goja.Object); ok {
		reason.Arguments = trace.With{}
		for _, name := range given.Keys() {
			reason.Arguments[name] = argumentOf(given.Get(name))
		}
	}
	return reason
}

func argumentOf(value goja.Value) trace.Argument {
	switch {
	case goja.IsNumber(value):
		return trace.Number(value.ToInteger())
	case value.ExportType() == reflect.TypeFor[bool]():
		return trace.Flag(value.ToBoolean())
	}
	return trace.Text(value.String())
}

// hostBinding makes the `host` of js/host.d.ts.
func (libraries *Libraries) hostBinding() *goja.Object {
	realm := libraries.realm
	if libraries.binding != nil {
		return libraries.binding
	}
	vm := realm.VM
	libraries.binding = vm.NewObject()
	_ = libraries.binding.Set("kind", string(realm.Request.Model.Host))
	_ = libraries.binding.Set("rules", vm.NewDynamicObject(&fallback{func(string) bool { return true }, libraries.rule}))
	_ = libraries.binding.Set("epoch", realm.Clock.epoch().UnixMilli())
	_ = libraries.binding.Set("variant", realm.Watch.ValueVariant())
	text := func(call goja.FunctionCall, index int) string { return call.Argument(index).String() }
	for name, native := range map[string]Native{
		"require": func(call goja.FunctionCall) goja.Value { return libraries.Require(text(call, 0)) },
		"now":     func(goja.FunctionCall) goja.Value { return vm.ToValue(Milliseconds(realm.Clock.Observe())) },
		"peek":    func(goja.FunctionCall) goja.Value { return vm.ToValue(Milliseconds(realm.Clock.Now())) },
		"spend": func(call goja.FunctionCall) goja.Value {
			realm.Clock.Spend(Cost{Duration(call.Argument(0).ToFloat()), Duration(call.Argument(1).ToFloat())})
			return nil
		},
		"output": func(call goja.FunctionCall) goja.Value {
			realm.Console.Output(trace.Stream(text(call, 0)), text(call, 1))
			return nil
		},
		"print": func(call goja.FunctionCall) goja.Value {
			realm.Console.print(trace.Stream(text(call, 0)), Rest(call, 1))
			return nil
		},
		"indent": func(call goja.FunctionCall) goja.Value {
			realm.Console.indentation = text(call, 0)
			return nil
		},
		"assume": func(call goja.FunctionCall) goja.Value {
			realm.Record.Assume(reasonOf(call))
			return nil
		},
		"outside": func(goja.FunctionCall) goja.Value {
			realm.Record.NoteOutsideInfluence()
			return nil
		},
		"stop": func(call goja.FunctionCall) goja.Value {
			realm.Record.StopBecause(reasonOf(call))
			return nil
		},
		"unmodelled": func(call goja.FunctionCall) goja.Value {
			realm.Record.StopUnmodelled(text(call, 0))
			return nil
		},
		"guard": func(call goja.FunctionCall) goja.Value {
			realm.StandIns.Guard(call.Argument(0).ToObject(vm), text(call, 1), text(call, 2))
			return call.Argument(0)
		},
		"standIn": func(call goja.FunctionCall) goja.Value { return realm.StandIns.For(text(call, 0), RealFunction) },
		"foreign": func(call goja.FunctionCall) goja.Value {
			realm.Errors.remember(call.Argument(0).ToObject(vm), Failure{foreignAPI: text(call, 1)})
			return call.Argument(0)
		},
		"microtask": func(call goja.FunctionCall) goja.Value {
			realm.Microtasks.queueCallback(text(call, 0), call.Argument(1))
			return nil
		},
		"reportError": func(call goja.FunctionCall) goja.Value {
			realm.Host.ReportError(realm.Throw(call.Argument(0)))
			return nil
		},
		"promiseState": func(call goja.FunctionCall) goja.Value {
			if promise := realm.Promises.Of(call.Argument(0)); promise != nil {
				realm.Stretches.NoteMutation()
				return vm.NewArray([...]string{"pending", "fulfilled", "rejected"}[promise.state], orUndefined(promise.value))
			}
			return nil
		},
		"className": func(call goja.FunctionCall) goja.Value { return vm.ToValue(call.Argument(0).ToObject(vm).ClassName()) },
	} {
		_ = libraries.binding.Set(name, func(call goja.FunctionCall) goja.Value { return orUndefined(native(call)) })
	}
	return libraries.binding
}
