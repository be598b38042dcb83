//go:build unix

package project

import (
	"errors"
	"os"
	"syscall"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

func TestRootFollowsLinksOnlyWithinItself(t *testing.T) {
	top := makeTree(t, map[string]string{"outside.txt": "outside", "root/sub/a.txt": "inside"})
	root := Root{Path: top + "/root"}
	for _, test := range []struct {
		link, target, below string
		want                error
	}{
		{"near", "sub/a.txt", "", nil},
		{"folder", "sub", "/a.txt", nil},
		{"absolute", top + "/root/sub/a.txt", "", nil},
		{"up", "../outside.txt", "", trace.ErrUnavailable},
		{"far", top + "/outside.txt", "", trace.ErrUnavailable},
		{"parent", "..", "/outside.txt", trace.ErrUnavailable},
		{"dangling", "../missing.txt", "", trace.ErrUnavailable},
		{"loop", "loop", "", trace.ErrUnavailable},
		{"file", "sub/a.txt", "/below", trace.ErrNotDirectory},
	} {
		link := root.Path + "/" + test.link
		if err := os.Symlink(test.target, link); err != nil {
			t.Fatal(err)
		}
		content, readError := root.ReadFile(link + test.below)
		_, statError := root.Stat(link + test.below)
		if !errors.Is(readError, test.want) || !errors.Is(statError, test.want) || test.want == nil && string(content) != "inside" {
			t.Errorf("%s: got %q, %v and %v, want %v", test.link, content, readError, statError, test.want)
		}
	}
}

func TestAFIFODoesNotBlock(t *testing.T) {
	root := Root{Path: makeTree(t, nil)}
	fifo := root.Path + "/pipe.js"
	if err := syscall.Mkfifo(fifo, 0o644); err != nil {
		t.Fatal(err)
	}
	_, readError := root.ReadFile(fifo)
	_, listError := root.ReadDirectory(fifo)
	_, documentError := document.ReadFile(fifo)
	if !errors.Is(readError, trace.ErrUnavailable) || !errors.Is(listError, trace.ErrUnavailable) || !errors.Is(documentError, document.ErrNotRegular) {
		t.Errorf("got %v, %v and %v", readError, listError, documentError)
	}
}
