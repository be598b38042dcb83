package lsp

import (
	"errors"
	"path"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/report"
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
		status := snapshot.status()
		server.notify("loopLsp/status", statusParams{snapshot.uri, snapshot.version, status.Text, status.Detail})
	case snapshot.failure != nil:
		server.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{
			Type: protocol.MessageTypeWarning, Message: snapshot.status().Detail,
		})
	}
}

func (snapshot *snapshot) status() report.Status {
	switch name := message.Escape(path.Base(snapshot.path)); {
	case errors.Is(snapshot.failure, document.ErrTooLarge):
		return report.Status{Text: "not run: too large", Detail: name + " " + snapshot.failure.Error()}
	case snapshot.failure != nil:
		return report.Status{Text: "not run", Detail: name + " was not run: " + snapshot.failure.Error()}
	case len(snapshot.programs) == 0:
		return report.Status{}
	}
	reports := make([]*report.Report, len(snapshot.programs))
	for index, program := range snapshot.programs {
		reports[index] = program.report
	}
	return report.CombinedStatus(reports)
}
