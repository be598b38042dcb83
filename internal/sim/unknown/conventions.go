package unknown

import (
	"slices"
	"strings"

	"loop-lsp/internal/sim/words"
)

// This is the one table of what no run can show: how libraries use the functions that they are
// given. Everything else follows from the general rules.

// Role says how often, and with what before it, a function is called.
type Role uint8

// The roles.
const (
	// Overlaps is an export, a method, a route or a listener: it may be called again at any time.
	Overlaps Role = iota
	// Private is a function of the top level that is not exported. Only its file calls it.
	Private
	RunsOnce
	// Guarded is called by something that may keep its calls apart, such as a lock or a queue.
	Guarded
	// Test runs once, after the SetUp functions around it.
	Test
	SetUp
	// Reaction is an effect: it runs again after the cleanup that it returns, and Watcher after the one that it registers.
	Reaction
	Watcher
	Cleanup
)

var roles = []struct {
	role   Role
	givers words.Set
}{
	{Test, "it test specify bench"},
	{SetUp, "before beforeAll beforeEach"},
	{RunsOnce, `describe suite context after afterAll afterEach once listen ready whenReady action command nextTick $nextTick setTimeout
		onMount onMounted onBeforeMount onCreated useMemo useState computed defineStore defineComponent then catch finally done fail always tap spread`},
	{Reaction, "useEffect useLayoutEffect useFocusEffect $effect"},
	{Watcher, "watch $watch watchEffect watchPostEffect"},
	{Cleanup, "onCleanup onInvalidate onWatcherCleanup onUnmounted onBeforeUnmount onDestroy onScopeDispose"},
	{Guarded, `acquire request enqueue add push schedule retry`},
}

// roleGivenBy says what becomes of a function that is handed to a callee.
func roleGivenBy(calleeText, name string) Role {
	// The first word counts for `test.each(…)(…)` and `it.only(…)`, but not in `test.beforeEach(…)`.
	first := strings.FieldsFunc(calleeText+".…", func(character rune) bool { return character == '.' || character == '(' })[0]
	for _, word := range []string{name, first} {
		for _, entry := range roles {
			if entry.givers.Has(word) && (word == name || entry.role == Test || word == "describe") {
				return entry.role
			}
		}
	}
	if slices.ContainsFunc(words.Split(name), guardingWords.Has) {
		return Guarded
	}
	return Overlaps
}

// roleOfMethod knows a private method, and the options and methods by which a framework starts and ends a component.
func roleOfMethod(name string) Role {
	switch {
	case strings.HasPrefix(name, "#"):
		return Private
	case startingMethods.Has(name) || startingMethods.Has(strings.ToLower(name)):
		return RunsOnce
	case endingMethods.Has(name):
		return Cleanup
	}
	return Overlaps
}

const (
	startingMethods = words.Set("setup data created mounted beforeMount componentDidMount connectedCallback ngOnInit onModuleInit main bootstrap startup up down")
	endingMethods   = words.Set("unmounted beforeUnmount destroyed beforeDestroy componentWillUnmount disconnectedCallback ngOnDestroy onModuleDestroy")
	// listeningMethods take the name of an event and then its listener.
	listeningMethods = words.Set("on once addListener addEventListener prependListener")
	// storingCallees keep a function for later, and do not run it within the call.
	storingCallees = words.Set(`createElement jsx jsxs h subscribe use get post put patch delete all route removeEventListener removeListener off
		useCallback debounce throttle`)
	// passingCallees give back the function that they are given.
	passingCallees = words.Set("useCallback useEvent useEffectEvent")
	// findingCallees give the same element for the same argument.
	findingCallees = words.Set("getElementById querySelector $ jQuery")
	// pageNames are the globals, and frameworks the packages, of code that is meant for a browser.
	pageNames  = words.Set("document window localStorage sessionStorage location React")
	frameworks = words.Set("react preact vue svelte pinia @angular")
	// guardingWords, anywhere in its name, make a callee one that keeps calls apart.
	guardingWords = words.Set("lock locked mutex transaction exclusive serial serialize serialized series queue queued limit atomic atomically")
	// answeringCallees call any function that they are given in a later task, and not within the call.
	answeringCallees = words.Set("get post request query fetch load read ajax")
	// stateHooks give a state and its setter.
	stateHooks = words.Set("useState useReducer createSignal")
	// outcomeEvents tell of work that goes on outside.
	outcomeEvents = words.Set("data end finish close exit error load success response")
	// successEvents never follow an `error` of the same emitter.
	successEvents = words.Set("load end finish success open")
	// queuingGlobals have a `then` that is a command for the test runner, which waits for it by itself.
	queuingGlobals = words.Set("cy casper")
	// promiseMethods are those that the promises of jQuery, Q and Bluebird have beyond the language's.
	promiseMethods = words.Set("done fail always progress tap spread nodeify asCallback timeout delay error")
	// responseNames are the second parameter of a route.
	responseNames = words.Set("res response reply")
	// failureWords name the events and options by which a library reports a failure.
	failureWords = words.Set("error abort aborted timeout fail failure cancel reject rejected")
)

// IsResponse reports whether a parameter is the response of a route.
func IsResponse(name string) bool { return responseNames.Has(name) }

func reportsFailure(name string) bool {
	parts := words.Split(name)
	return len(parts) > 0 && failureWords.Has(strings.TrimPrefix(parts[len(parts)-1], "on"))
}

// isSetter reports whether calling an unknown writes state: a state hook's second element, or what is
// named like one.
func isSetter(callee *Value) bool {
	if holder := callee.Parent; callee.Origin == Member && callee.Key == "1" && holder.Call != nil {
		return stateHooks.Has(holder.Call.Name)
	}
	return words.Set("set commit render").Starts(callee.Key)
}
