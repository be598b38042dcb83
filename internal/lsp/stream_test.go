package lsp

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestAClosedStreamReadsNoMore(t *testing.T) {
	stream := newStream(strings.NewReader(strings.Repeat("Content-Length: 2\r\n\r\n{}", 2)), io.Discard, func(error) {})
	var object struct{}
	if err := errors.Join(stream.ReadObject(&object), stream.Close()); err != nil {
		t.Fatal(err)
	}
	if err := stream.ReadObject(&object); !errors.Is(err, io.EOF) {
		t.Errorf("after Close, got %v", err)
	}
}
