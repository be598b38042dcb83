package lsp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/fakeeditor"
)

// TestTypingWithRequestsInFlight types files one character at a time. Whatever is answered must fit
// the version that was asked about, and the last hints must be those of the file opened whole.
func TestTypingWithRequestsInFlight(t *testing.T) {
	names, err := filepath.Glob("testdata/typed/*")
	check(t, err)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(name)
			check(t, err)
			editor := startEditor(t, fakeeditor.Options{InitializationOptions: object{"statusNotifications": true}})
			buffer := editor.Open("typed"+filepath.Ext(name), "")
			typeText(t, editor, buffer, string(content))

			typed, err := buffer.Hints()
			check(t, err)
			whole, err := editor.Open("whole"+filepath.Ext(name), string(content)).Hints()
			check(t, err)
			if len(typed) == 0 || !reflect.DeepEqual(withoutData(typed), withoutData(whole)) {
				t.Errorf("typed, the hints are %v; opened whole, %v", typed, whole)
			}
		})
	}
}

func typeText(t *testing.T, editor *fakeeditor.Editor, buffer *fakeeditor.Buffer, text string) {
	type flight struct {
		fakeeditor.Pending
		// asked is the buffer as it was, for a hint request.
		asked *fakeeditor.Buffer
	}
	var flights []flight
	land := func() {
		for _, flight := range flights {
			var hints []fakeeditor.Hint
			var result any
			if flight.asked != nil {
				result = &hints
			}
			if code := errorCode(t, flight.Wait(result)); code != 0 && code != codeRequestCancelled && code != codeContentModified {
				t.Fatalf("a request failed with code %d", code)
			}
			for _, hint := range hints {
				if flight.asked.Position(flight.asked.Offset(hint.Position)) != hint.Position || utf8.RuneCountInString(hint.Label) > render.MaxLabelLength {
					t.Fatalf("the hint %v does not fit\n%s", hint, flight.asked.Text)
				}
			}
		}
		flights = nil
	}

	random := rand.New(rand.NewPCG(3, 4))
	for offset, character := range text {
		if random.IntN(20) == 0 {
			buffer.Replace(offset, offset, "😀(")
			buffer.Replace(offset, offset+len("😀("), "")
		}
		buffer.Replace(offset, offset, string(character))
		asked := *buffer
		flights = append(flights, flight{buffer.RequestHints(), &asked})
		switch somewhere := random.IntN(offset + 1); random.IntN(6) {
		case 0:
			flights = append(flights, flight{Pending: buffer.RequestHover(somewhere)})
		case 1:
			cursor := fakeeditor.Range{Start: buffer.Position(somewhere), End: buffer.Position(somewhere)}
			flights = append(flights, flight{Pending: editor.Request("textDocument/codeAction", buffer.Params(object{"range": cursor}))})
		case 2:
			flights[random.IntN(len(flights))].Cancel()
		}
		// A pause at a line's end lets the hovers meet a text that parses.
		if atLineEnd := strings.HasPrefix(text[offset+1:], "\n"); atLineEnd || random.IntN(3) == 0 {
			if call := strings.LastIndex(text[:offset], "console."); atLineEnd && call >= 0 {
				flights = append(flights, flight{Pending: buffer.RequestHover(call)})
			}
			land()
		}
	}
	land()
}

func withoutData(hints []fakeeditor.Hint) []fakeeditor.Hint {
	for index := range hints {
		hints[index].Data = nil
	}
	return hints
}

func TestTheEditAfterAnAccidentIsAnswered(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", "")
	for _, accident := range []string{"while (true) {}", "'x'.repeat(2 ** 40)"} {
		buffer.SetText(oneLog + accident)
		wantLabels(t, buffer, "both #1 sync")
		buffer.SetText(twoLogs)
		wantLabels(t, buffer, twoHints)
	}
}

// withWorkers starts a server whose workers the test can see.
func withWorkers(t *testing.T) *fakeeditor.Editor {
	if runtime.GOOS != "linux" {
		t.Skip("finding the workers needs Linux's /proc")
	}
	editor, err := fakeeditor.Start(serverCommand(t), fakeeditor.Options{Folder: t.TempDir()})
	check(t, err)
	t.Cleanup(func() { editor.Hangup() })
	wantLabels(t, editor.Open("warm.js", twoLogs), twoHints)
	return editor
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that " + what)
		}
	}
}

// openStuck returns a document once its program is running, and the worker that runs it.
func openStuck(t *testing.T, editor *fakeeditor.Editor) (*fakeeditor.Buffer, fakeeditor.Process) {
	buffer := editor.Open("stuck.js", stuck)
	var busy fakeeditor.Process
	eventually(t, "a worker got busy", func() bool {
		for _, busy = range editor.Process().Children() {
			if busy.ProcessorTime() >= 300*time.Millisecond {
				return true
			}
		}
		return false
	})
	return buffer, busy
}

func signal(t *testing.T, process fakeeditor.Process, signal os.Signal) {
	t.Helper()
	found, err := os.FindProcess(int(process))
	check(t, err)
	check(t, found.Signal(signal))
}

func TestKillingAWorkerCostsNoAnswer(t *testing.T) {
	editor := withWorkers(t)
	buffer, busy := openStuck(t, editor)
	signal(t, busy, os.Kill)
	buffer.SetText(twoLogs)
	wantLabels(t, buffer, twoHints)

	for _, idle := range editor.Process().Children() {
		signal(t, idle, os.Kill)
	}
	buffer.SetText(oneLog)
	wantLabels(t, buffer, "both #1 sync")
	check(t, editor.Stop())
}

func TestNoWorkerOutlivesTheServer(t *testing.T) {
	for name, end := range map[string]func(*fakeeditor.Editor){
		"shutdown": func(editor *fakeeditor.Editor) { check(t, editor.Stop()) },
		"hangup":   func(editor *fakeeditor.Editor) { editor.Hangup() },
		"kill":     func(editor *fakeeditor.Editor) { signal(t, editor.Process(), os.Kill) },
	} {
		editor := withWorkers(t)
		openStuck(t, editor)
		wantLabels(t, editor.Open("other.js", twoLogs), twoHints)
		workers := editor.Process().Children()
		end(editor)
		for _, worker := range workers {
			eventually(t, fmt.Sprintf("a worker ended after a %s", name), func() bool { return !worker.IsRunning() })
		}
	}
}
