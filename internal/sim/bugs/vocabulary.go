package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
)

// No run can show what an outside call does. These verbs are all that is taken from its name.
const (
	readingVerbs words.Set = "get read load find fetch hget"
	writingVerbs words.Set = "set write save put update store hset setex"
	editingVerbs words.Set = "push unshift splice pop shift add delete set"
	// changingVerbs ask for something to be done, where a query only asks for data.
	changingVerbs words.Set = `post put patch delete remove create insert update save send submit upload write set add login logout register
		sign connect open start init follow unfollow favorite toggle approve pay charge authenticate subscribe`
	closingVerbs words.Set = `close end destroy disconnect release dispose quit terminate stop commit kill shutdown unsubscribe unlisten
		cancel abort clear remove off unlock`
	startingVerbs words.Set = "start open connect init initialize initialise listen subscribe mount attach play begin setup watch enable activate"
	stoppingVerbs words.Set = "stop close disconnect dispose destroy unsubscribe unmount detach teardown shutdown cleanup disable deactivate"
	typedWords    words.Set = "query search term keyword filter input q"
	lockingWords  words.Set = "lock acquire mutex semaphore transaction begin exclusive watch multi"
)

// consultsRegistry reports whether the second call decides by an unknown collection, such as one of
// pending requests, that the first call has put something in. That may be what keeps them apart.
func consultsRegistry(record *unknown.Record) bool {
	return first(record.History, unknown.Decides, func(decision *effect) bool {
		return decision.Actor == 2 && slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool {
			lookup := subject.Call
			return lookup != nil && lookup.Receiver != nil && first(before(record, decision), unknown.CallsOutside, func(call *effect) bool {
				return call.Actor == 1 && call.Receiver == lookup.Receiver && editingVerbs.Has(call.Name)
			}) != nil
		})
	}) != nil
}

// isQuestion knows the names by which stores are asked. Any other `find…` may search a list in memory.
func isQuestion(name string) bool {
	return words.Set("exists count countDocuments compare find findOne findById findByPk findUnique findFirst findAll findMany findOneBy").Has(name)
}

// takesLock reports whether a path asks the outside for something that may keep two calls apart.
func takesLock(path *unknown.Record) bool {
	return slices.ContainsFunc(path.Operations, func(operation *unknown.Operation) bool {
		call := operation.Call
		return lockingWords.InAny(operation.Probe.Text) || call != nil && len(call.Arguments) > 0 && call.Arguments[0].Text == "BEGIN"
	})
}
