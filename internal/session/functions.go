package session

import (
	"context"
	"maps"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

// Function is what is kept of a function between edits: no paths, but the marks that they gave.
type Function struct {
	trace.Function
	Marks []render.Mark
}

// surveyed is the functions of a document's latest version that had any, and what they rest on.
type surveyed struct {
	// key has no text, so that it is equal for two versions under the same settings.
	key       recordKey
	wording   wording
	text      string
	paths     map[string]bool
	functions []Function
}

// functions calls those of the program's functions that the edit since the last survey touched.
func (program *Program) functions(ctx context.Context, wording wording) ([]Function, error) {
	var functions []Function
	var isComplete bool
	var err error
	if earlier := program.inherit(wording); earlier != nil {
		if functions, isComplete, err = program.surveyAgain(ctx, wording, earlier); err != nil {
			return nil, err
		}
	}
	if !isComplete {
		if functions, err = program.surveyOnly(ctx, wording, nil); err != nil {
			return nil, err
		}
	}
	program.bequeath(wording, functions)
	return functions, nil
}

// inherit returns the survey to build on, or nil. The program then depends on the files that it read.
func (program *Program) inherit(wording wording) *surveyed {
	record := program.record
	record.document.session.mutex.Lock()
	defer record.document.session.mutex.Unlock()
	earlier := record.document.surveyed
	if earlier == nil || earlier.key != program.settingsKey() || earlier.wording != wording || program.Excerpt {
		return nil
	}
	maps.Copy(record.files.paths, earlier.paths)
	return earlier
}

func (program *Program) bequeath(wording wording, functions []Function) {
	record := program.record
	record.document.session.mutex.Lock()
	defer record.document.session.mutex.Unlock()
	if record.ctx.Err() == nil && len(functions) > 0 && !program.Excerpt {
		paths := maps.Clone(record.files.paths)
		delete(paths, program.Path)
		record.document.surveyed = &surveyed{program.settingsKey(), wording, program.Text, paths, functions}
	}
}

func (program *Program) settingsKey() recordKey {
	return recordKey{root: program.record.files.root.Path, request: describe(program.request, program.models)}
}

// surveyAgain keeps the functions that an edit cannot have changed, and calls the others. It reports
// false if the edit lies outside every function, or changed where functions begin and end.
func (program *Program) surveyAgain(ctx context.Context, wording wording, earlier *surveyed) ([]Function, bool, error) {
	if earlier.text == program.Text {
		return earlier.functions, true, nil
	}
	text := document.NewText(earlier.text)
	_, edit := text.Replace(trace.Position{Line: 1, Column: 1}, text.End(), program.Text)
	edited := editedFunction(earlier.functions, edit)
	if edited.IsZero() {
		return nil, false, nil
	}
	var kept []Function
	edited = move(edit, edited)
	only := []trace.Span{edited}
	for _, function := range earlier.functions {
		function = function.moved(edit)
		if slices.Contains(function.Ran, edited) && function.Span != edited {
			only = append(only, function.Span)
		}
		if !compare.Holds(edited, function.Span) {
			kept = append(kept, function)
		}
	}
	fresh, err := program.surveyOnly(ctx, wording, only)
	if err != nil {
		return nil, false, err
	}
	isIntact := slices.ContainsFunc(fresh, func(function Function) bool { return function.Span == edited || slices.Contains(function.Ran, edited) })
	for _, function := range kept {
		switch {
		case slices.ContainsFunc(fresh, func(other Function) bool { return other.Span == function.Span }):
		case trace.Survey{Only: only}.Wants(function.Span):
			isIntact = false
		default:
			fresh = append(fresh, function)
		}
	}
	sortFunctions(fresh)
	return fresh, isIntact, nil
}

// editedFunction returns the innermost function whose body holds an edit, or the zero span. Its first
// line does not count, since its name and parameters concern the code around it.
func editedFunction(functions []Function, edit document.Edit) (innermost trace.Span) {
	for _, function := range functions {
		for _, span := range append([]trace.Span{function.Span}, function.Ran...) {
			holds := span.File == function.Span.File && span.Start.Line < edit.Start.Line && edit.End.Compare(span.End) < 0
			if holds && (innermost.IsZero() || compare.Holds(innermost, span)) {
				innermost = span
			}
		}
	}
	return innermost
}

func move(edit document.Edit, span trace.Span) trace.Span {
	moved, _ := edit.Move(span)
	return moved
}

// moved returns a function as it lies after an edit that changed nothing which it runs.
func (function Function) moved(edit document.Edit) Function {
	shift := func(span *trace.Span) {
		if span.File == function.Span.File {
			*span = move(edit, *span)
		}
	}
	function.Ran, function.Marks = slices.Clone(function.Ran), slices.Clone(function.Marks)
	for index := range function.Ran {
		shift(&function.Ran[index])
	}
	for index := range function.Marks {
		shift(&function.Marks[index].Site.Span)
		shift(&function.Marks[index].Other)
	}
	shift(&function.Unfinished.Span)
	shift(&function.Span)
	return function
}

func sortFunctions(functions []Function) {
	slices.SortStableFunc(functions, func(a, b Function) int { return a.Span.Start.Compare(b.Span.Start) })
}

// surveyOnly calls some functions, or all.
func (program *Program) surveyOnly(ctx context.Context, wording wording, only []trace.Span) ([]Function, error) {
	result, err := program.surveyInParts(ctx, Soon, trace.Survey{Thorough: wording.options.EverySite, Only: only})
	functions := make([]Function, len(result.Functions))
	for index, function := range result.Functions {
		functions[index].Marks = render.Marks(compare.NewFunction(program.Program, function), message.Printer{Language: wording.language}, wording.options)
		function.Paths = nil
		functions[index].Function = function
	}
	sortFunctions(functions)
	return functions, err
}
