package sim

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"loop-lsp/internal/model"
	"loop-lsp/internal/sim/bugs"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// A survey finds no more functions than this, and none behind a longer chain of calls.
const (
	maxEntries    = 600
	maxEntryDepth = 5
)

// survey finds the functions of a file and calls each. Loading the module gives the first of them,
// and calling those gives the ones that they return or hand over.
type survey struct {
	request trace.Request
	wanted  trace.Survey
	loader  engine.Loader
	// leads are the models in which paths are looked for, in turn, until one has the APIs needed.
	leads   []trace.Model
	table   *probe.Table
	entries []*unknown.Entry
	// ordersWork is what exploring the orders of the present function has cost.
	ordersWork int
}

func newSurvey(request trace.Request, loader engine.Loader) *survey {
	wanted := trace.Survey{Models: []trace.Model{request.Model}, Call: request.Call}
	if request.Survey != nil {
		wanted = *request.Survey
	}
	leads := slices.SortedStableFunc(slices.Values(wanted.Models), model.ByReach)
	return &survey{request: request, wanted: wanted, loader: loader, leads: leads}
}

// run carries out a plan. A fault of the simulator's costs only this run.
func (survey *survey) run(model trace.Model, plan unknown.Plan, detail trace.Detail, choices []trace.Choice, from int) (record *unknown.Record) {
	defer func() {
		if fault := recover(); fault != nil {
			record = &unknown.Record{Plan: plan, Outcome: &engine.Outcome{Order: trace.Order{Ending: engine.Failed(fault)}, UnexploredFrom: -1}}
		}
	}()
	request := survey.request
	request.Model, request.Detail = model, detail
	return unknown.Run(plan, engine.Options{Request: request, Loader: survey.loader, Choices: choices, ExploreFrom: from}, hostOf(model))
}

// lead runs a plan in the first model that has the APIs which it uses.
func (survey *survey) lead(plan unknown.Plan) (model trace.Model, record *unknown.Record) {
	for _, model = range survey.leads {
		if record = survey.run(model, plan, trace.Orders, nil, 0); record.Outcome.Order.ForeignAPI == "" {
			break
		}
	}
	return model, record
}

// load finds the first entries. If the module does not load, it returns the result that says why.
func (survey *survey) load() (result trace.Result, isLoaded bool) {
	_, loaded := survey.lead(unknown.Plan{})
	outcome := loaded.Outcome
	result = trace.Result{Model: survey.request.Model, ModuleKind: outcome.ModuleKind, SyntaxError: outcome.SyntaxError, Exhaustive: true}
	if outcome.SyntaxError == nil {
		result.Orders = []trace.Order{{Ending: outcome.Order.Ending}}
	}
	survey.table = loaded.Table
	survey.add(loaded)
	return result, loaded.IsLoaded
}

func (survey *survey) add(record *unknown.Record) {
	depth := 0
	for entry := record.Plan.Entry; entry != nil; entry = entry.Parent {
		depth++
	}
	for _, found := range record.Found {
		isKnown := slices.ContainsFunc(survey.entries, func(entry *unknown.Entry) bool { return entry.Function == found.Function })
		if !isKnown && depth < maxEntryDepth && len(survey.entries) < maxEntries {
			survey.entries = append(survey.entries, found)
		}
	}
}

func idOf(function *probe.Function) string { return "@" + strconv.FormatUint(uint64(function.ID), 36) }

// find returns the entry that a name, an ID or a line means, or nil.
func (survey *survey) find(name string) *unknown.Entry {
	var byLastWord *unknown.Entry
	for index := 0; index < len(survey.entries); index++ {
		entry := survey.entries[index]
		isOnLine := strconv.Itoa(entry.Function.Locate().Start.Line) == name
		if name == idOf(entry.Function) || name == entry.Name || isOnLine && !entry.Function.IsClass {
			return entry
		}
		if byLastWord == nil && (name == entry.Function.Name || isOnLine) {
			byLastWord = entry
		}
		if survey.mayLeadOn(entry) {
			survey.search(unknown.Plan{Entry: entry}, false, hasShownAll)
		}
	}
	return byLastWord
}

// mayLeadOn reports whether calling an entry could give further ones.
func (survey *survey) mayLeadOn(entry *unknown.Entry) bool {
	return entry.Function.Inner > 0 || entry.IsConstructor
}

// functions answers a request with a Survey.
func (survey *survey) functions() trace.Result {
	result, isLoaded := survey.load()
	if !isLoaded {
		return result
	}
	if survey.wanted.Call != "" {
		if entry := survey.find(survey.wanted.Call); entry != nil {
			survey.wanted.Thorough = true
			result.Functions = []trace.Function{survey.call(entry)}
			return result
		}
	}
	for index := 0; index < len(survey.entries); index++ {
		entry := survey.entries[index]
		function := describe(entry)
		switch {
		case survey.wanted.Call != "" || survey.wanted.Lists && !entry.IsConstructor:
		case !survey.wanted.Wants(function.Span) && !entry.IsConstructor:
			continue
		case survey.wanted.Bugs:
			function = survey.hunt(entry)
		case survey.wanted.Thorough || entry.Function.Logs > 0 || survey.mayLeadOn(entry):
			function = survey.call(entry)
		}
		// A class is only the way to its methods, unless its constructor does something in order.
		if function.Unfinished.Reason.Equal(unknown.OutOfReach()) {
			continue
		}
		if !entry.Function.IsClass || len(function.Bugs) > 0 || slices.ContainsFunc(function.Paths, hasOrder) {
			result.Functions = append(result.Functions, function)
		}
	}
	slices.SortStableFunc(result.Functions, func(left, right trace.Function) int { return left.Span.Start.Compare(right.Span.Start) })
	bugs.Deduplicate(result.Functions)
	return result
}

func hasOrder(path trace.Path) bool {
	return slices.ContainsFunc(path.Results[0].Orders[0].Events, isShown)
}

func describe(entry *unknown.Entry) trace.Function {
	return trace.Function{
		Name: cmp.Or(entry.Name, "function"), IsAnonymous: entry.IsAnonymous(), ID: idOf(entry.Function),
		Span: entry.Function.Locate(), IsAsync: entry.Function.IsAsync,
	}
}

// describeRuns adds what the runs of a function's paths say about it as a whole.
func describeRuns(entry *unknown.Entry, paths []*unknown.Record) trace.Function {
	function, entered := describe(entry), map[*probe.Function]bool{entry.Function: true}
	for _, path := range paths {
		maps.Copy(entered, path.Entered)
	}
	for ran := range entered {
		if ran != nil {
			function.Ran = append(function.Ran, ran.Locate())
		}
	}
	slices.SortFunc(function.Ran, func(left, right trace.Span) int {
		return cmp.Or(left.Start.Compare(right.Start), left.End.Compare(right.End))
	})
	if !slices.ContainsFunc(paths, cameToAnEnd) {
		function.Unfinished = whyUnfinished(paths[0])
	}
	return function
}

func (survey *survey) hunt(entry *unknown.Entry) trace.Function {
	if !entry.Function.HasCalls && !entry.Function.IsAsync && !survey.mayLeadOn(entry) {
		return describe(entry)
	}
	// The branches of a function that starts nothing are not worth a run each.
	isEnough := func(paths []*unknown.Record) bool {
		return !entry.Function.MayWait && len(paths[0].Strands) == 0 && hasShownAll(paths)
	}
	model, paths := survey.search(unknown.Plan{Entry: entry, Watches: true}, false, isEnough)
	function := describeRuns(entry, paths)
	function.Bugs = bugs.Find(bugs.Subject{
		Entry: entry, Siblings: survey.entries, Paths: paths, Model: model, IsComponent: survey.request.Component,
		Run: func(plan unknown.Plan) *unknown.Record { return survey.run(model, plan, trace.Orders, nil, 0) },
	})
	return function
}

// replay answers a request with a Call.
func (survey *survey) replay() trace.Result {
	result, isLoaded := survey.load()
	if !isLoaded {
		return result
	}
	request := survey.request
	entry := survey.find(request.Call)
	if entry == nil {
		result.Orders[0].Ending = trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: unknown.OutOfReach()}
		return result
	}
	plan, choices := unknown.PlanOf(entry, request.Choices)
	outcome := survey.run(request.Model, plan, request.Detail, choices, 0).Outcome
	result.Orders = []trace.Order{outcome.Order}
	return result
}
