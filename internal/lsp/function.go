package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/render"
	"loop-lsp/internal/session"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// openOrderCommand takes one argument, a programParams.
const openOrderCommand = "loopLsp.openOrder"

// functionAt returns the function that params mean, or nil if they mean the program's own run. Of a
// program that prints nothing, the function at the cursor is what there is to see.
func (call *call) functionAt(program *program, params *programParams) (*compare.Function, error) {
	position, _ := program.FromDocument(fromPosition(params.Position))
	if _, isInFunction := session.FunctionAt(program.summary.Functions, position); !params.Function && (program.summary.Prints || !isInFunction) {
		return nil, nil
	}
	return program.CallAt(call.ctx, program.summary, position)
}

// orderText returns the table of the function or the program that params mean.
func (call *call) orderText(program *program, params *programParams) (string, error) {
	function, err := call.functionAt(program, params)
	if err != nil {
		return "", err
	}
	options := render.TableOptions{Width: min(max(params.Width, 0), 1000), IsNarrow: params.Width > 0}
	if function != nil {
		return render.FunctionTable(function, call.printer, options, program.ReplayCall(call.ctx, function.Function)), nil
	}
	comparison, err := program.Compare(call.ctx)
	if err != nil {
		return "", err
	}
	return render.Table(comparison, call.printer, options, program.Replay(call.ctx)), nil
}

// timelinePage draws the program that params mean, or a function's first path through the cursor's line.
func (call *call) timelinePage(program *program, params *programParams) (timeline.Page, error) {
	function, err := call.functionAt(program, params)
	if err != nil {
		return timeline.Page{}, err
	}
	if function == nil {
		return program.Timeline(call.ctx, call.printer.Language)
	}
	position, _ := program.FromDocument(fromPosition(params.Position))
	path, isPassed := function.PathThrough(func(site trace.Site) bool {
		return site.Kind != trace.ReturnSite && site.Span.Start.Line == position.Line
	})
	if !isPassed {
		path = function.Paths[0]
	}
	return program.CallTimeline(call.ctx, function, path, call.printer.Language)
}

// functionActions offers the order and the timeline of the function at the cursor, as source actions.
func (call *call) functionActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	program, position := snapshot.programAt(selection.Start)
	if program == nil {
		return nil
	}
	function, isFound := session.FunctionAt(program.summary.Functions, position)
	if !isFound {
		return nil
	}
	printer, name := render.Printer(program.source(), call.printer.Language), explain.FunctionName(function.Function)
	action := func(title trace.Reason, clients, servers string) protocol.CodeAction {
		command := &protocol.Command{Title: printer.Say(title), Command: clients}
		if clients == "" {
			params := programParams{TextDocument: protocol.TextDocumentIdentifier{URI: snapshot.uri}, Position: selection.Start, Function: true}
			command.Command, command.Arguments = servers, []any{params}
		}
		return protocol.CodeAction{Title: command.Title, Kind: new(protocol.CodeActionKindSource), Command: command}
	}
	options := call.client.options
	return []protocol.CodeAction{
		action(trace.Because("function.order-action", trace.With{"function": name}), options.FunctionOrderCommand, openOrderCommand),
		action(trace.Because("function.timeline-action", trace.With{"function": name}), options.FunctionTimelineCommand, openTimelineCommand),
	}
}

// openOrder saves the table and has the editor open it. It returns the file's URI.
func (call *call) openOrder(arguments []any) (any, error) {
	params, err := programArgument(openOrderCommand, arguments)
	if err != nil {
		return nil, err
	}
	program, err := call.awaitProgram(params)
	if program == nil {
		return nil, err
	}
	text, err := call.orderText(program, params)
	if err != nil {
		return nil, err
	}
	saved, err := saveInCache(cacheName("order", program.Path, ".txt"), text)
	if err != nil {
		return nil, err
	}
	return call.show(saved, false, trace.Because("function.open-order", trace.With{"file": trace.Code(saved.name)})), nil
}
