package session

import (
	"context"

	"loop-lsp/internal/timeline"
)

// Timeline draws the page that steps through the program's runs.
func (program *Program) Timeline(ctx context.Context) (timeline.Page, error) {
	results, err := program.Results(ctx)
	if err != nil {
		return timeline.Page{}, err
	}
	return timeline.New(timeline.Source{Program: program.Program, Results: results, Replay: program.Replay(ctx), Files: program.Files()})
}
