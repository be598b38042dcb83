//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"loop-lsp/internal/testkit/fakeeditor"
)

type samples []time.Duration

func (samples samples) percentile(percent int) time.Duration {
	return slices.Sorted(slices.Values(samples))[(len(samples)-1)*percent/100]
}

func (samples samples) median() time.Duration { return samples.percentile(50) }

func milliseconds(duration time.Duration) string {
	if duration >= 100*time.Millisecond {
		return fmt.Sprintf("%d ms", duration.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", duration.Seconds()*1000)
}

func megabytes(bytes int) string { return fmt.Sprintf("%d MB", bytes>>20) }

// execution is one run of a command.
type execution struct {
	output  []byte
	elapsed time.Duration
	// peak is the most memory that the command or any one of its children held.
	peak int
}

// execute runs a command with a file that holds text as its last argument.
func (bench *bench) execute(text, program string, arguments ...string) (execution, error) {
	name := filepath.Join(bench.folder, "file.js")
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		return execution{}, err
	}
	command := exec.Command(program, append(arguments, name)...)
	command.Env = []string{} // Variables such as NODE_OPTIONS and NODE_EXTRA_CA_CERTS slow Node down.
	started := time.Now()
	output, err := command.Output()
	if err != nil {
		return execution{}, fmt.Errorf("%s on %.40q: %w", program, text, err)
	}
	elapsed := time.Since(started)
	if bench.byProcessor {
		elapsed = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	return execution{output, elapsed, int(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) << 10}, nil
}

// model is a part of what `loop-lsp run --json` prints.
type model struct {
	Model, End string
	Orders     []struct{ Logs []struct{ Text string } }
}

func (bench *bench) simulate(text string) ([]model, execution, error) {
	execution, err := bench.execute(text, bench.binary, "run", "--json")
	if err != nil {
		return nil, execution, err
	}
	var printed struct{ Models []model }
	err = json.Unmarshal(execution.output, &printed)
	return printed.Models, execution, err
}

func (bench *bench) startEditor() (*fakeeditor.Editor, error) {
	return fakeeditor.Start(exec.Command(bench.binary, "--stdio"), fakeeditor.Options{Folder: bench.folder})
}

// typist edits a document so that no text ever comes twice, and nothing can be answered from a cache.
type typist struct {
	buffer *fakeeditor.Buffer
	// before and after are the lengths of the text around the number that it retypes.
	before, after int
}

func newTypist(editor *fakeeditor.Editor, name, text string) *typist {
	return newTypistAt(editor, name, text, "")
}

// newTypistAt edits a statement between two parts of a text.
func newTypistAt(editor *fakeeditor.Editor, name, before, after string) *typist {
	before += "void "
	return &typist{editor.Open(name, before+"0"+after), len(before), len(after)}
}

// edit makes changes, and returns the time from sending each to holding its hints.
func (typist *typist) edit(count int) (samples, error) {
	var times samples
	for range count {
		buffer := typist.buffer
		started := time.Now()
		buffer.Replace(typist.before, len(buffer.Text.String())-typist.after, fmt.Sprint(buffer.Version))
		hints, err := buffer.Hints()
		times = append(times, time.Since(started))
		if err != nil {
			return nil, err
		}
		if len(hints) == 0 {
			return nil, fmt.Errorf("no hints for %.40q", buffer.Text)
		}
	}
	return times, nil
}

// timeEdits is edit, or gives each edit the mean processor time of all. That includes what the server
// does between them.
func (bench *bench) timeEdits(editor *fakeeditor.Editor, typist *typist, count int) (samples, error) {
	_, _, before := usage(editor)
	times, err := typist.edit(count)
	if _, _, after := usage(editor); bench.byProcessor {
		times = slices.Repeat(samples{(after - before) / time.Duration(count)}, count)
	}
	return times, err
}

// usage adds up the server and its workers.
func usage(editor *fakeeditor.Editor) (resident, peak int, processor time.Duration) {
	for _, process := range append(editor.Process().Children(), editor.Process()) {
		ownResident, ownPeak := process.Memory()
		resident, peak, processor = resident+ownResident, peak+ownPeak, processor+process.ProcessorTime()
	}
	return resident, peak, processor
}
