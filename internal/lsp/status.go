package lsp

import (
	"errors"
	"path"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

// statusParams is the notification loopLsp/status. The text is empty when there is nothing to simulate.
type statusParams struct {
	URI     protocol.DocumentUri `json:"uri"`
	Version protocol.Integer     `json:"version"`
	Text    string               `json:"text"`
	Detail  string               `json:"detail"`
}

// publishStatus says what became of a document, so that silence is never a mystery. A client with
// no place for a status learns from its log of a document that could not be run.
func (server *server) publishStatus(snapshot *snapshot) {
	switch {
	case server.client.options.StatusNotifications:
		status := server.status(snapshot)
		server.notify("loopLsp/status", statusParams{snapshot.uri, snapshot.version, status.Text, status.Detail})
	case snapshot.failure != nil:
		server.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{
			Type: protocol.MessageTypeWarning, Message: server.status(snapshot).Detail,
		})
	}
}

// whyNotRun explains a snapshot's failure.
func (snapshot *snapshot) whyNotRun() trace.Reason {
	name := trace.Code(path.Base(snapshot.path))
	if errors.Is(snapshot.failure, document.ErrTooLarge) {
		return trace.Because("server.too-large", trace.With{"file": name, "megabytes": trace.Number(trace.MaxSourceBytes >> 20)})
	}
	return trace.Because("server.not-run", trace.With{"file": name, "cause": message.Why(snapshot.failure)})
}

func (server *server) status(snapshot *snapshot) render.Status {
	switch {
	case errors.Is(snapshot.failure, document.ErrTooLarge):
		return render.Status{Text: server.say(trace.Because("server.too-large-status", nil)), Detail: server.say(snapshot.whyNotRun())}
	case snapshot.failure != nil:
		return render.Status{Text: server.say(trace.Because("server.not-run-status", nil)), Detail: server.say(snapshot.whyNotRun())}
	case len(snapshot.programs) == 0:
		return render.Status{}
	}
	summaries := make([]render.Summary, len(snapshot.programs))
	for index, program := range snapshot.programs {
		summaries[index] = program.summary.Status
	}
	return render.StatusOf(message.Printer{Language: snapshot.printer.Language}, summaries...)
}
