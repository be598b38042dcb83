package main

import (
	"os"
	"testing"

	"loop-lsp/internal/runner"
)

func TestMain(m *testing.M) {
	runner.ServeIfAsked()
	os.Exit(m.Run())
}
