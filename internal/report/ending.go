package report

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// message gives the cause and the line of an ending. It is empty for a run that just finished.
func (report *Report) message(ending trace.Ending) string {
	if message.Plain(ending.Reason) == "" {
		return ""
	}
	return message.Plain(ending.Reason) + report.plain().at(ending.Span)
}

// note is a sentence that holds for some models.
type note struct {
	models []trace.Model
	text   string
}

// noteList gathers notes, and says once what holds for several models.
type noteList []note

func (notes *noteList) add(model trace.Model, text string) {
	index := slices.IndexFunc(*notes, func(note note) bool { return note.text == text })
	switch {
	case text == "":
	case index < 0:
		*notes = append(*notes, note{models: []trace.Model{model}, text: text})
	case !slices.Contains((*notes)[index].models, model):
		(*notes)[index].models = append((*notes)[index].models, model)
	}
}

// names lists a note's models. Node 10 goes without saying where it does as Node does.
func (note note) names() string {
	if slices.Contains(note.models, model.Node) {
		return Names(slices.DeleteFunc(slices.Clone(note.models), func(runtime trace.Model) bool { return runtime == model.Node10 }))
	}
	return Names(note.models)
}

// modelNotes says which models are left out and why, and which runs did not simply finish.
func (wording wording) modelNotes(views []*view) []string {
	var notes noteList
	for _, view := range views {
		if view.dropped != notDropped {
			notes.add(view.Model, wording.dropNote(view))
		} else {
			notes.add(view.Model, wording.endNote(view.Model, view.usual()))
		}
	}
	return notes.sentences()
}

func (notes *noteList) sentences() []string {
	sentences := make([]string, len(*notes))
	for index, note := range *notes {
		sentences[index] = capitalise(note.names()) + ": " + note.text
	}
	return sentences
}

// dropNote says why a model is left out of the labels.
func (wording wording) dropNote(view *view) string {
	if wording.isFootnote(view) && wording.view(model.Node).dropped != notDropped {
		return ""
	}
	switch view.dropped {
	case doesNotParse:
		if view.SyntaxError == nil {
			return ""
		}
		return "left out, because the code does not parse: " + wording.sentence(message.Plain(view.SyntaxError.Reason)) + wording.at(view.SyntaxError.Span) + "."
	case usesForeignAPI:
		order := view.foreignOrder()
		return "left out, because " + wording.code(order.ForeignAPI) + wording.at(order.ForeignSpan) + " does not exist there."
	case isUnmodelled:
		return "left out, because " + wording.cause(view.usual().Ending) + "."
	case isIncomplete:
		if wording.missingName(view) != "" {
			return "left out, because the code is not a whole program: " + wording.cause(view.usual().Ending) + "."
		}
	}
	return ""
}

func (wording wording) cause(ending trace.Ending) string {
	return wording.sentence(message.Plain(ending.Reason)) + wording.at(ending.Span)
}

// endNote says how a run ended, unless it simply finished.
func (wording wording) endNote(runtime trace.Model, order *trace.Order) string {
	switch {
	case order.End == trace.Unmodelled:
		return "the simulation stops, because " + wording.cause(order.Ending) + "."
	case order.End == trace.Limit:
		return "the simulation is cut off. " + capitalise(wording.cause(order.Ending)) + "."
	case order.End == trace.Done && order.Exited:
		return "the program exits" + wording.at(order.Span) + " with work still waiting."
	case order.End == trace.Done:
		return ""
	case order.Cause == trace.ExitCode:
		return "the program fails: " + wording.cause(order.Ending) + "."
	case runtime == model.Browser:
		return "an uncaught error is reported, and the loop carries on: " + wording.cause(order.Ending) + "."
	case order.Cause == trace.UnhandledRejection:
		return "an unhandled rejection ends the process: " + wording.cause(order.Ending) + "."
	}
	return "an uncaught error ends the process: " + wording.cause(order.Ending) + "."
}

// assumptionNotes lists what was assumed before the log at an index of each model's usual order.
func (wording wording) assumptionNotes(upTo func(*view) int) []string {
	const most = 5
	var sentences []string
	for _, view := range wording.shown {
		for _, assumption := range view.usual().Assumptions {
			if len(sentences) == most || assumption.FromLog > upTo(view) {
				continue
			}
			sentence := wording.sentence(trimFullStop(message.Plain(assumption.Reason))) + wording.at(assumption.Span) + "."
			if !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}

func everyLog(view *view) int { return len(view.usual().Logs) }
