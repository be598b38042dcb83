package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/report"
	"loop-lsp/internal/settings"
)

// diagnostics returns the findings of a document. Syntax errors are left to the editor's own
// JavaScript support.
func (snapshot *snapshot) diagnostics() protocol.PublishDiagnosticsParams {
	version := protocol.UInteger(max(snapshot.version, 0))
	params := protocol.PublishDiagnosticsParams{URI: snapshot.uri, Version: &version, Diagnostics: []protocol.Diagnostic{}}
	for _, program := range snapshot.programs {
		for _, finding := range program.report.Findings() {
			if isWanted(finding.Code, snapshot.settings.Findings) {
				params.Diagnostics = append(params.Diagnostics, toDiagnostic(snapshot, inDocument(program, finding)))
			}
		}
		if !snapshot.settings.Findings.Claims {
			continue
		}
		for _, claim := range snapshot.verdicts().byProgram[program] {
			if finding, found := claim.Finding(); found {
				params.Diagnostics = append(params.Diagnostics, toDiagnostic(snapshot, said(snapshot, finding)))
			}
		}
	}
	return params
}

func isWanted(code report.Code, wanted settings.Findings) bool {
	switch code {
	case report.RaceCode:
		return wanted.Race
	case report.StarvationCode:
		return wanted.Starvation
	case report.FatalErrorCode:
		return wanted.FatalError
	case report.DirectiveCode:
		return wanted.Directives
	case report.MixedHostsCode:
		return wanted.MixedHosts
	}
	return true
}

// inDocument moves a finding from its program's positions to the document's.
func inDocument(program *program, finding report.Finding) report.Finding {
	moved := finding
	moved.Span, moved.Related = program.SpanToDocument(finding.Span), nil
	for _, related := range finding.Related {
		related.Span = program.SpanToDocument(related.Span)
		moved.Related = append(moved.Related, related)
	}
	return moved
}

func toDiagnostic(snapshot *snapshot, finding report.Finding) protocol.Diagnostic {
	severity, source := protocol.DiagnosticSeverity(finding.Severity), serverName
	diagnostic := protocol.Diagnostic{
		Range:    toRange(finding.Span),
		Severity: &severity,
		Code:     &protocol.IntegerOrString{Value: string(finding.Code)},
		Source:   &source,
		Message:  finding.Message,
	}
	for _, related := range finding.Related {
		if related.Span.IsZero() || !snapshot.client.Capabilities.TextDocument.PublishDiagnostics.RelatedInformation {
			continue
		}
		// The client's own spelling of the URI is the one that it is sure to recognise.
		location := protocol.Location{URI: snapshot.uri, Range: toRange(related.Span)}
		if related.Span.File != snapshot.path {
			location.URI = document.URIOfPath(related.Span.File)
		}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: location, Message: related.Message})
	}
	return diagnostic
}
