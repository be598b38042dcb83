package runner

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"loop-lsp/internal/trace"
)

// cancelGrace is how long unwanted work may go on. Most of it ends sooner than a new worker starts,
// and the worker's compiled modules are worth keeping.
const cancelGrace = 25 * time.Millisecond

// process is the parent's handle on one worker.
type process struct {
	command *exec.Cmd
	input   sender
	decoder *gob.Decoder
	stderr  head
	// killed is set when the parent itself ended the worker.
	killed atomic.Bool
	// packageBytes counts what the worker has read of installed packages.
	packageBytes atomic.Int64
	// memory is what it held in its last batch.
	memory uint64
	// retirement ends the worker when it has been spare for a while.
	retirement *time.Timer
}

func startProcess() (*process, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	worker := &process{command: exec.Command(executable, workerArgument)}
	// A worker inherits no environment. It has use for a thread for each model, and one for the watchdog and the collector.
	worker.command.Env = []string{fmt.Sprint("GOMAXPROCS=", min(max(runtime.GOMAXPROCS(0), 2), 4)), "GOTRACEBACK=none"}
	worker.command.Stderr = &worker.stderr
	stdin, err := worker.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := worker.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	worker.input, worker.decoder = newSender(stdin), gob.NewDecoder(stdout)
	return worker, worker.command.Start()
}

// outcome is what came of a batch. When there are fewer results than models the worker is gone,
// and the other fields tell of the model that it was running.
type outcome struct {
	results []trace.Result
	logs    []trace.Log
	stop    trace.Cause
}

// run sends a batch and serves the worker until it has answered or died.
func (worker *process) run(ctx context.Context, batch *batch, files trace.Files) outcome {
	deadline := time.AfterFunc(batch.Budget+wedgedAfter, worker.kill)
	finished := make(chan struct{})
	stopWatching := context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(cancelGrace):
			if !worker.isPrecious() {
				worker.kill()
			}
		}
	})
	defer func() {
		deadline.Stop()
		stopWatching()
		close(finished)
	}()

	var outcome outcome
	err := worker.input.send(parentMessage{Batch: batch})
	for err == nil && len(outcome.results) < len(batch.Models) && outcome.stop == "" {
		var message workerMessage
		if err = worker.decoder.Decode(&message); err != nil {
			break
		}
		if len(message.Results) > 0 {
			shareNames(message.Results)
			outcome.results, outcome.logs = append(outcome.results, message.Results...), nil
		}
		outcome.logs, outcome.stop = append(outcome.logs, message.Logs...), message.Stop
		worker.memory = message.Memory
		if message.Question != nil {
			answer := message.Question.answerFrom(files)
			worker.packageBytes.Add(message.Question.packageBytes(answer))
			err = worker.input.send(parentMessage{Answer: answer})
		}
	}
	if err != nil && worker.killed.Load() {
		outcome.stop = trace.TooMuchTime
	}
	return outcome
}

// shareNames lets the logs of an order share the strings that they repeat. The wire gives each log
// copies of its own, which for a flood weigh as much as all the rest.
func shareNames(results []trace.Result) {
	for _, result := range results {
		for _, order := range result.Orders {
			for index := 1; index < len(order.Logs); index++ {
				log, before := &order.Logs[index], &order.Logs[index-1]
				share(&log.Span.File, before.Span.File)
				share(&log.Stream, before.Stream)
				share(&log.Queue, before.Queue)
			}
		}
	}
}

func share[Name ~string](name *Name, other Name) {
	if *name == other {
		*name = other
	}
}

func (worker *process) kill() {
	worker.killed.Store(true)
	_ = worker.command.Process.Kill() // It may have exited already.
}

// end kills the worker and collects it.
func (worker *process) end() {
	worker.kill()
	_ = worker.command.Wait() // ProcessState has what there is to know.
}

// timeUsed returns the processor time of a worker that has ended.
func (worker *process) timeUsed() time.Duration {
	return worker.command.ProcessState.UserTime() + worker.command.ProcessState.SystemTime()
}

// crashEnding reads the last words of a worker that ended without naming a limit.
func (worker *process) crashEnding() trace.Ending {
	words := string(worker.stderr)
	switch {
	case strings.Contains(words, "stack overflow"), strings.Contains(words, "stack exceeds"):
		return limitEnding(trace.DeepRecursion)
	case strings.Contains(words, "out of memory"), strings.Contains(words, "cannot allocate memory"):
		return limitEnding(trace.TooMuchMemory)
	}
	firstLine, _, _ := strings.Cut(words, "\n")
	return failureEnding(trace.Because("runner.process-ended", trace.With{
		"state": trace.Text(worker.command.ProcessState.String()), "words": trace.Text(strings.TrimSpace(firstLine)),
	}))
}

// head keeps the start of what is written to it, where Go's runtime names a fatal error.
type head []byte

func (head *head) Write(data []byte) (int, error) {
	*head = append(*head, data[:min(len(data), 1024-len(*head))]...)
	return len(data), nil
}
