package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// arrival is some members of a built-in, its own or its prototype's, and the version of V8 that brought them.
type arrival struct {
	version int
	isOwn   bool
	members []string
}

// arrivals lists what is newer than the oldest model's V8.
var arrivals = map[string][]arrival{
	"Array": {
		{69, false, []string{"flat", "flatMap"}}, {92, false, []string{"at"}}, {97, false, []string{"findLast", "findLastIndex"}},
		{110, false, []string{"toSorted", "toReversed", "toSpliced", "with"}}, {121, true, []string{"fromAsync"}},
	},
	"String.prototype": {{73, true, []string{"matchAll"}}, {85, true, []string{"replaceAll"}}, {92, true, []string{"at"}}},
	"Object":           {{73, true, []string{"fromEntries"}}, {93, true, []string{"hasOwn"}}, {117, true, []string{"groupBy"}}},
	"Promise":          {{76, true, []string{"allSettled"}}, {85, true, []string{"any"}}, {119, true, []string{"withResolvers"}}, {128, true, []string{"try"}}},
	"Map":              {{117, true, []string{"groupBy"}}, {145, false, []string{"getOrInsert", "getOrInsertComputed"}}},
	"WeakMap":          {{145, false, []string{"getOrInsert", "getOrInsertComputed"}}},
	"Set": {{122, false, []string{
		"union", "intersection", "difference", "symmetricDifference", "isSubsetOf", "isSupersetOf", "isDisjointFrom",
	}}},
	"Error":      {{134, true, []string{"isError"}}},
	"RegExp":     {{136, true, []string{"escape"}}},
	"Uint8Array": {{140, true, []string{"fromBase64", "fromHex"}}, {140, false, []string{"setFromBase64", "setFromHex", "toBase64", "toHex"}}},
	"Iterator":   {{146, true, []string{"concat", "zip", "zipKeyed"}}},
	"Math":       {{147, true, []string{"sumPrecise"}}},
}

// leaveOutNewer takes from a built-in what the model's V8 lacks.
func (globals *Globals) leaveOutNewer(name string, object *goja.Object) {
	realm := globals.realm
	for _, newer := range arrivals[name] {
		if newer.version <= realm.Request.Model.V8Version {
			continue
		}
		holder := object
		if !newer.isOwn {
			holder = prototypeOf(object)
		}
		for _, member := range newer.members {
			if realm.Request.Model.LeavesOutNewerLanguage {
				realm.StandIns.DropOutOn(holder, member)
			} else {
				_ = holder.Delete(member)
			}
		}
	}
}

// DropOutOn makes the model of an older runtime drop out when the program touches a method that came
// later. The libraries may go on using it.
func (standIns *StandIns) DropOutOn(holder *goja.Object, method string) {
	realm, original := standIns.realm, holder.Get(method)
	realm.onAccess(holder, method, func(goja.FunctionCall) goja.Value {
		if realm.Places.IsUserCalling() {
			standIns.DropOut("." + method + "()")
		}
		return original
	})
}

// DropOut ends the run because the model's runtime has nothing of that name.
func (standIns *StandIns) DropOut(name string) { standIns.DropOutFor(trace.Text(name)) }

// DropOutFor is DropOut for what may take words to name.
func (standIns *StandIns) DropOutFor(lacking trace.Argument) {
	realm := standIns.realm
	realm.Record.StopBecause(trace.Because("coverage.no-api", trace.With{"runtime": trace.Text(realm.Request.Model.Title), "name": lacking}))
}
