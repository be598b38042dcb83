package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/lint"
	"loop-lsp/internal/message"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// drawWitness draws the run that shows the bug which params names.
func (call *call) drawWitness(params *programParams) (timeline.Page, error) {
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return timeline.Page{}, err
	}
	call.awaitBugs(snapshot)
	bugs := snapshot.bugsOn(protocol.Range{Start: params.Position, End: params.Position})
	index := slices.IndexFunc(bugs, func(bug bug) bool { return bug.Code == params.Finding })
	if index < 0 {
		return timeline.Page{}, message.Error(trace.Because("fix.finding-gone", trace.With{"code": trace.Code(params.Finding)}))
	}
	return lint.Witness(call.ctx, bugs[index].program.Program, bugs[index].Finding, call.printer.Language)
}
