package runner

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// These tests stand in for the browser, in which those of web/ run the real thing.

func TestThreadsGiveTheResultsOfTheRunnerInside(t *testing.T) {
	threads := NewThreads(1, func() io.ReadWriteCloser {
		near, far := net.Pipe()
		go ServeThread(far)
		return near
	})
	defer threads.Close()
	for _, text := range []string{"require('./required.js'); setTimeout(() => console.log(1)); setImmediate(() => console.log(2))", "'panic'"} {
		files := whenRequired(func() {})
		want, wantErr := NewInProcess().SimulateAll(t.Context(), script(text), model.All(), files)
		got, err := threads.SimulateAll(t.Context(), script(text), model.All(), files)
		if err != nil || wantErr != nil || fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
			t.Errorf("%s\n got %+v, %v\nwant %+v, %v", text, got, err, want, wantErr)
		}
	}
}

// crashing fails as a host does once its thread has hung up.
type crashing struct{ net.Conn }

func (link crashing) Read(buffer []byte) (int, error) {
	count, err := link.Conn.Read(buffer)
	if errors.Is(err, io.EOF) {
		err = Crash{Cause: trace.TooMuchMemory}
	}
	return count, err
}

// startStuck starts a thread that prints one log under the browser model, and then hangs or crashes.
func startStuck() io.ReadWriteCloser {
	near, far := net.Pipe()
	go func() {
		parent, decoder := newSender(far), gob.NewDecoder(far)
		_ = parent.send(&workerMessage{})
		for message := (parentMessage{}); decoder.Decode(&message) == nil; message = (parentMessage{}) {
			for _, runtime := range message.Batch.Models {
				if runtime == model.Browser {
					_ = parent.send(&workerMessage{Logs: []trace.Log{{Text: "before", Queue: trace.Script}}})
					if message.Batch.Request.Text == "crash" {
						far.Close()
					}
					break
				}
				_ = parent.send(&workerMessage{Results: []trace.Result{{Model: runtime, Orders: []trace.Order{{Ending: trace.Ending{End: trace.Done}}}}}})
			}
		}
	}()
	return crashing{near}
}

func TestAThreadThatIsLostKeepsItsLogsAndIsReplaced(t *testing.T) {
	defer func(measure func() int) { measureLoad = measure }(measureLoad)
	share := deadline(timeBudget, 0, 0, len(model.All())-1)
	for _, test := range []struct {
		text  string
		load  int
		cause trace.Cause
		takes time.Duration
	}{{"hang", 1, trace.TooMuchTime, share}, {"hang", 3, trace.TooMuchTime, 3 * share}, {"crash", 1, trace.TooMuchMemory, 0}} {
		text, cause := test.text, test.cause
		measureLoad = func() int { return test.load }
		synctest.Test(t, func(t *testing.T) {
			threads, started := NewThreads(2, startStuck), time.Now()
			defer threads.Close()
			results, err := threads.SimulateAll(t.Context(), script(text), model.All(), project.Root{})
			if err != nil || len(results) != len(model.All()) {
				t.Fatalf("%s: got %+v, %v", text, results, err)
			}
			if first := results[0].Orders[0]; first.Cause != cause || !slices.Equal(textsOf(first), []string{"before"}) || results[1].Orders[0].End != trace.Done {
				t.Errorf("%s: got %+v", text, results)
			}
			if took := time.Since(started); took.Round(time.Millisecond) != test.takes {
				t.Errorf("%s took %s under a load of %d", text, took, test.load)
			}
		})
	}
}

func TestCancellingKillsAThreadAfterItsGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		threads, started := NewThreads(1, startStuck), time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := threads.SimulateAll(ctx, script("hang"), model.All(), project.Root{}); !errors.Is(err, context.DeadlineExceeded) || time.Since(started) > 2*threadGrace {
			t.Errorf("got %v after %s", err, time.Since(started))
		}
		if _, err := simulateOne(t.Context(), threads, script("hang"), project.Root{}); err != nil {
			t.Errorf("the next program got %v", err)
		}
		threads.Close()
		if _, err := simulateOne(t.Context(), threads, script(""), project.Root{}); !errors.Is(err, ErrClosed) {
			t.Errorf("closed, got %v", err)
		}
	})
}
