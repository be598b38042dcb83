package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

type inlayHintParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        *protocol.Range
}

type inlayHint struct {
	Position    protocol.Position       `json:"position"`
	Label       string                  `json:"label"`
	PaddingLeft bool                    `json:"paddingLeft"`
	Tooltip     *protocol.MarkupContent `json:"tooltip,omitempty"`
	// Queue is our own addition, for a client that colours its hints.
	Queue trace.Queue `json:"queue,omitempty"`
	// TextID comes back in inlayHint/resolve.
	TextID int `json:"data"`
}

// inlayHint waits for the result of the version that was asked about, because some editors cannot
// be told to ask again.
func (call *call) inlayHint(params *inlayHintParams) (any, error) {
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	hints := []inlayHint{}
	for _, hint := range render.Fitted(snapshot.hints, snapshot.printer) {
		if params.Range == nil || fromRange(*params.Range).Contains(hint.Span.End) {
			hints = append(hints, inlayHint{Position: toPosition(hint.Span.End), Label: hint.Label, PaddingLeft: true, Queue: hint.Queue, TextID: snapshot.textID})
		}
	}
	return hints, nil
}

// resolveInlayHint gives a hint the hover of its call, when the pointer rests on it.
func (call *call) resolveInlayHint(hint *inlayHint) (any, error) {
	for uri, snapshot := range call.documents {
		if snapshot.textID == hint.TextID {
			snapshot, err := call.await(uri)
			if err != nil {
				return nil, err
			}
			if hint.Tooltip, _, err = call.explain(snapshot, hint.Position); err != nil {
				return nil, err
			}
		}
	}
	return hint, nil
}

func (server *server) refreshHints() {
	if server.client.Capabilities.Workspace.InlayHint.RefreshSupport {
		server.tell("workspace/inlayHint/refresh", nil)
	}
}

// collectHints gathers the hints of a document. A program that does not parse keeps its earlier
// ones, marked as old, so that they do not flicker while a line is being typed.
func collectHints(snapshot *snapshot, programs []*program) []render.Hint {
	if !snapshot.settings.Hints {
		return nil
	}
	var hints []render.Hint
	for _, program := range programs {
		if program.summary.Parses {
			for _, hint := range render.WithMarks(program.summary.Hints, program.summary.Marks(), program.source(), snapshot.printer) {
				hint.Span = program.SpanToDocument(hint.Span)
				hints = append(hints, hint)
			}
			continue
		}
		for _, hint := range snapshot.earlierHints {
			if program.hasLine(hint.Span.End.Line) {
				hint.IsOld = true
				hints = append(hints, hint)
			}
		}
	}
	return hints
}

// moveHints follows hints through a keystroke.
func moveHints(hints []render.Hint, edits []document.Edit) []render.Hint {
	moved := make([]render.Hint, 0, len(hints))
	for _, hint := range hints {
		if moveSpan(&hint.Span, edits) {
			moved = append(moved, hint)
		}
	}
	return moved
}
