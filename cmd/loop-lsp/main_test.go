package main

import (
	"os"
	"testing"

	"loop-lsp/internal/worker"
)

func TestMain(m *testing.M) {
	worker.ServeIfAsked()
	os.Exit(m.Run())
}
