package runner

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
)

func TestBothRunnersGiveTheSameResults(t *testing.T) {
	pool, inProcess := newPool(t, 1), NewInProcess()
	for _, text := range []string{
		"require('./required.js'); setTimeout(() => console.log(1)); setImmediate(() => console.log(2))",
		"console.log(new Date(0).getHours())", "let = = 2", "'panic'", "'absurd'",
	} {
		files := whenRequired(func() {})
		want, wantErr := pool.SimulateAll(t.Context(), script(text), model.All(), files)
		got, err := inProcess.SimulateAll(t.Context(), script(text), model.All(), files)
		for index := range min(len(got), len(want)) {
			if problem, other := got[index].SyntaxError, want[index].SyntaxError; problem != nil && other != nil && problem.Reason.Equal(other.Reason) {
				got[index].SyntaxError = other
			}
		}
		// Printing makes an empty slice equal to none.
		if err != nil || wantErr != nil || fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
			t.Errorf("%s\n got %+v, %v\nwant %+v, %v", text, got, err, want, wantErr)
		}
	}
}

func TestNothingRunsInProcessOnceCancelledOrClosed(t *testing.T) {
	runner := NewInProcess()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := simulateOne(ctx, runner, script(""), project.Root{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, got %v", err)
	}
	runner.Close()
	if _, err := simulateOne(t.Context(), runner, script(""), project.Root{}); !errors.Is(err, ErrClosed) {
		t.Errorf("closed, got %v", err)
	}
}
