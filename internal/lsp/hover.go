package lsp

import (
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (call *call) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	// Of a file that was not run, only the text tells where the logs are.
	if snapshot.failure != nil && strings.Contains(snapshot.text.Line(fromPosition(params.Position).Line), "console.") {
		return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: call.status(snapshot).Detail}}, nil
	}
	content, explained, err := call.explain(snapshot, params.Position)
	if err != nil {
		return nil, err
	}
	if content == nil {
		return snapshot.claimHover(fromPosition(params.Position)), nil
	}
	return &protocol.Hover{Contents: content, Range: &explained}, nil
}

// explain returns the explanation of what lies at a position, or nil, and its range.
func (call *call) explain(snapshot *snapshot, position protocol.Position) (*protocol.MarkupContent, protocol.Range, error) {
	program, inProgram := snapshot.programAt(position)
	if program == nil {
		return nil, protocol.Range{}, nil
	}
	snapshot.file.Focus()
	markup, printer := call.client.markup(), snapshot.printer
	printer.Markdown = markup == protocol.MarkupKindMarkdown
	hover, found, err := program.Hover(call.ctx, program.summary, printer, inProgram)
	if !found {
		return nil, protocol.Range{}, err
	}
	return &protocol.MarkupContent{Kind: markup, Value: hover.Text}, toRange(program.SpanToDocument(hover.Span)), nil
}
