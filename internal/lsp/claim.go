package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// verdicts holds the claims of a snapshot. They are judged when first needed, after the hints,
// because a verdict can take more runs.
type verdicts struct {
	source *claims.Document
	// byProgram lacks a program that could not be judged, as when the snapshot was superseded.
	byProgram map[*program][]claims.Claim
}

func (server *server) judge(snapshot *snapshot) verdicts {
	if len(snapshot.programs) == 0 {
		return verdicts{}
	}
	result := verdicts{
		source:    claims.NewDocument(snapshot.path, snapshot.languageID, snapshot.text.String()),
		byProgram: map[*program][]claims.Claim{},
	}
	for _, program := range snapshot.programs {
		if snapshot.ctx.Err() != nil {
			break
		}
		if !result.source.MayHaveClaims(program.source()) {
			result.byProgram[program] = nil
			continue
		}
		results, err := program.Abridged(snapshot.ctx)
		if err != nil {
			continue
		}
		if judged, err := result.source.Judge(program.source(), results, program.ReplayOrders(snapshot.ctx)); err == nil {
			result.byProgram[program] = judged
		}
	}
	return result
}

// claimsIn returns the claims on the lines of a span. One may lie in a fence after its program.
func (snapshot *snapshot) claimsIn(span trace.Span) []claims.Claim {
	var found []claims.Claim
	for _, program := range snapshot.programs {
		for _, claim := range snapshot.verdicts().byProgram[program] {
			if claim.Span.Start.Line <= span.End.Line && span.Start.Line <= claim.Span.End.Line {
				found = append(found, claim)
			}
		}
	}
	return found
}

// claimHover gives the verdict on a claim, or why a text was passed over. Most are shown nowhere else.
func (snapshot *snapshot) claimHover(position trace.Position) *protocol.Hover {
	for _, claim := range snapshot.claimsIn(trace.Span{Start: position, End: position}) {
		if claim.Span.Contains(position) {
			claimed := toRange(claim.Span)
			return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: message.Printer{Language: snapshot.printer.Language, Path: snapshot.path}.Say(claim.Reason)}, Range: &claimed}
		}
	}
	return nil
}

func (call *call) fixClaimActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	var actions []protocol.CodeAction
	for _, claim := range snapshot.claimsIn(fromRange(selection)) {
		for index, fix := range claim.Fixes {
			action := call.fixAction(snapshot, protocol.CodeActionKindQuickFix, fix)
			if index == 0 {
				action.IsPreferred = &protocol.True
			}
			if finding, found := claim.Finding(); found && snapshot.settings.Findings.Claims {
				action.Diagnostics = []protocol.Diagnostic{toDiagnostic(snapshot, finding)}
			}
			actions = append(actions, action)
		}
	}
	return actions
}

// insertClaimActions offers to write down the output of a program that claims none.
func (call *call) insertClaimActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	program, _ := snapshot.programAt(selection.Start)
	if program == nil {
		return nil
	}
	if claimed, judged := snapshot.verdicts().byProgram[program]; !judged || slices.ContainsFunc(claimed, func(claim claims.Claim) bool { return claim.IsWhole }) {
		return nil
	}
	results, err := program.Abridged(call.ctx)
	if err != nil {
		return nil
	}
	fix, found := snapshot.verdicts().source.Insertion(program.source(), results, snapshot.printer)
	if !found {
		return nil
	}
	return []protocol.CodeAction{call.fixAction(snapshot, protocol.CodeActionKindRefactorRewrite, fix)}
}

func (call *call) fixAction(snapshot *snapshot, kind protocol.CodeActionKind, fix claims.Fix) protocol.CodeAction {
	var edits []protocol.TextEdit
	for _, edit := range fix.Edits {
		edits = append(edits, protocol.TextEdit{Range: toRange(edit.Span), NewText: edit.Text})
	}
	return call.editAction(snapshot, call.say(fix.Title), kind, edits...)
}
