package lsp

import (
	"encoding/json"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/message"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// openTimelineCommand takes one argument, a programParams.
const openTimelineCommand = "loopLsp.openTimeline"

// timeline answers loopLsp/timeline with the page and its data.
func (call *call) timeline(params *programParams) (any, error) {
	page, _, err := call.drawTimeline(params)
	return page, err
}

func (call *call) drawTimeline(params *programParams) (timeline.Page, *program, error) {
	program, err := call.awaitProgram(params)
	if err != nil {
		return timeline.Page{}, nil, err
	}
	if program == nil {
		return timeline.Page{}, nil, message.Error(trace.Because("server.no-program", nil))
	}
	if params.Finding != "" {
		page, err := call.drawWitness(params)
		return page, program, err
	}
	page, err := call.timelinePage(program, params)
	return page, program, err
}

// timelineActions offers the timeline of a program that prints something. It is a source action,
// for which editors light no bulb on every line.
func (call *call) timelineActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	program, _ := snapshot.programAt(selection.Start)
	if program == nil || !program.summary.Prints {
		return nil
	}
	title := call.say(trace.Because("server.timeline-action", nil))
	command := &protocol.Command{Title: title, Command: call.client.options.TimelineCommand}
	if command.Command == "" {
		params := programParams{TextDocument: protocol.TextDocumentIdentifier{URI: snapshot.uri}, Position: selection.Start}
		command.Command, command.Arguments = openTimelineCommand, []any{params}
	}
	return []protocol.CodeAction{{Title: title, Kind: new(protocol.CodeActionKindSource), Command: command}}
}

// openTimeline saves the page and has the editor open it in a browser. It returns the page's URI.
func (call *call) openTimeline(arguments []any) (any, error) {
	params, err := programArgument(openTimelineCommand, arguments)
	if err != nil {
		return nil, err
	}
	page, program, err := call.drawTimeline(params)
	if err != nil {
		return nil, err
	}
	saved, err := saveInCache(cacheName("timeline", program.Path, ".html"), page.HTML)
	if err != nil {
		return nil, message.Error(trace.Because("server.timeline-not-saved", trace.With{"cause": message.Why(err)}))
	}
	return call.show(saved, true, trace.Because("server.open-timeline", trace.With{"file": trace.Code(saved.name)})), nil
}

func programArgument(command string, arguments []any) (*programParams, error) {
	var params []programParams
	if encoded, err := json.Marshal(arguments); err != nil || json.Unmarshal(encoded, &params) != nil || len(params) != 1 {
		return nil, message.Error(trace.Because("server.wrong-arguments-for-timeline", trace.With{"command": trace.Code(command)}))
	}
	return &params[0], nil
}
