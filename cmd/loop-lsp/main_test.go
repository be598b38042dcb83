package main

import (
	"os"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/runner"
)

func TestMain(m *testing.M) {
	runner.ServeIfAsked()
	systemLanguage = func() message.Language { return message.English }
	os.Exit(m.Run())
}
