package engine

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// rule reads a field of the model's descriptor by its name in lowerCamelCase.
func (realm *Realm) rule(name string) goja.Value {
	field := reflect.ValueOf(&realm.Request.Model).Elem().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
	switch {
	case !field.IsValid():
		panic(realm.VM.NewTypeError("the simulator has no rule %s", name))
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
	if strings.Contains(reason.Code, " ") {
		return trace.Verbatim(reason.Code)
	}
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
