package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

// diagnostics returns the findings of a document. Syntax errors are left to the editor's own
// JavaScript support.
func (server *server) diagnostics(snapshot *snapshot) protocol.PublishDiagnosticsParams {
	version := protocol.UInteger(max(snapshot.version, 0))
	params := protocol.PublishDiagnosticsParams{URI: snapshot.uri, Version: &version, Diagnostics: []protocol.Diagnostic{}}
	for _, program := range snapshot.programs {
		for _, finding := range program.summary.Findings {
			if snapshot.settings.Findings.Shows(finding.Code) {
				params.Diagnostics = append(params.Diagnostics, snapshot.diagnostic(program.source(), finding))
			}
		}
		if !snapshot.settings.Findings.Claims {
			continue
		}
		for _, claim := range snapshot.verdicts().byProgram[program] {
			if finding, found := claim.Finding(); found {
				params.Diagnostics = append(params.Diagnostics, toDiagnostic(snapshot, finding))
			}
		}
	}
	params.Diagnostics = append(params.Diagnostics, server.shownBugs(snapshot)...)
	return params
}

// toDiagnostic is for a finding whose spans are in the document already, as those of a claim are.
func toDiagnostic(snapshot *snapshot, finding findings.Finding) protocol.Diagnostic {
	return snapshot.diagnostic(document.Program{Path: snapshot.path}, finding)
}

func (snapshot *snapshot) diagnostic(program document.Program, finding findings.Finding) protocol.Diagnostic {
	printer := render.Printer(program, snapshot.printer.Language)
	severity, source := protocol.DiagnosticSeverity(finding.Severity), serverName
	diagnostic := protocol.Diagnostic{
		Range:    toRange(program.SpanToDocument(finding.Span)),
		Severity: &severity,
		Code:     &protocol.IntegerOrString{Value: string(finding.Code)},
		Source:   &source,
		Message:  printer.Say(finding.Reason),
	}
	if snapshot.client.Capabilities.TextDocument.PublishDiagnostics.CodeDescriptionSupport {
		diagnostic.CodeDescription = pageOf(string(finding.Code))
	}
	for index, related := range finding.Related {
		// An editor may sort related places by line, which is not the order of a witness.
		if finding.Run != nil {
			related.Reason = trace.Because("fix.step", trace.With{"number": trace.Number(index + 1), "step": related.Reason})
		}
		if related.Span.IsZero() || !snapshot.client.Capabilities.TextDocument.PublishDiagnostics.RelatedInformation {
			continue
		}
		// The client's own spelling of the URI is the one that it is sure to recognise.
		location := protocol.Location{URI: snapshot.uri, Range: toRange(program.SpanToDocument(related.Span))}
		if related.Span.File != snapshot.path {
			location.URI = document.URIOfPath(related.Span.File)
		}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: location, Message: printer.Say(related.Reason)})
	}
	return diagnostic
}
