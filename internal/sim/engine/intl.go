package engine

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // Windows and a browser have no zones of their own.

	"github.com/dop251/goja"
	"github.com/rivo/uniseg"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// newIntlModule is native/intl. See js/native/intl.d.ts.
func newIntlModule(realm *Realm) goja.Value {
	vm, exports := realm.VM, realm.VM.NewObject()
	realm.Method(exports, "collator", func(call goja.FunctionCall) goja.Value {
		var options []collate.Option
		for index, option := range [...]collate.Option{collate.Numeric, collate.IgnoreCase, collate.IgnoreDiacritics} {
			if call.Argument(index).ToBoolean() {
				options = append(options, option)
			}
		}
		collator := collate.New(language.AmericanEnglish, options...)
		return realm.builtinFunction("", 2, func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(collator.CompareString(call.Argument(0).ToString().String(), call.Argument(1).ToString().String()))
		})
	})
	realm.Method(exports, "canonicalLocale", func(call goja.FunctionCall) goja.Value {
		tag, err := language.Raw.Parse(call.Argument(0).String())
		if _, isOnlyUnknown := errors.AsType[language.ValueError](err); isOnlyUnknown {
			return call.Argument(0)
		}
		if err != nil || strings.Contains(call.Argument(0).String(), "_") {
			return nil
		}
		return vm.ToValue(tag.String())
	})
	realm.Method(exports, "zoneAt", func(call goja.FunctionCall) goja.Value {
		name := call.Argument(0).String()
		zone, err := time.LoadLocation(name)
		if err != nil || zone == time.Local || name == "" {
			return nil
		}
		abbreviation, seconds := time.UnixMilli(call.Argument(1).ToInteger()).In(zone).Zone()
		return vm.NewArray(abbreviation, seconds)
	})
	realm.Method(exports, "segments", func(call goja.FunctionCall) goja.Value {
		var segments []any
		for rest, state := call.Argument(0).String(), -1; rest != ""; {
			var segment string
			switch call.Argument(1).String() {
			case "word":
				segment, rest, state = uniseg.FirstWordInString(rest, state)
			case "sentence":
				segment, rest, state = uniseg.FirstSentenceInString(rest, state)
			default:
				segment, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			}
			segments = append(segments, segment)
		}
		return vm.NewArray(segments...)
	})
	return exports
}
