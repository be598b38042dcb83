package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/project"
	"loop-lsp/internal/render"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// countingRunner counts the batches that it is asked for, and fails them while it is broken.
type countingRunner struct {
	runner.Runner
	batches atomic.Int32
	broken  atomic.Bool
}

func (counter *countingRunner) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	counter.batches.Add(1)
	if counter.broken.Load() {
		return nil, errors.New("no worker")
	}
	return counter.Runner.SimulateAll(ctx, request, models, files)
}

type fixture struct {
	*testing.T
	*Session
	counter *countingRunner
	root    project.Root
	chosen  settings.Settings
}

func newFixture(t *testing.T) *fixture {
	counter := &countingRunner{Runner: runner.NewInProcess()}
	folder, _ := document.AbsolutePath(t.TempDir())
	fixture := &fixture{t, New(counter), counter, project.Root{Path: folder}, settings.Default()}
	t.Cleanup(fixture.Close)
	return fixture
}

func (fixture *fixture) update(file *Document, name, text string) []*Program {
	fixture.Helper()
	programs, err := file.Update(fixture.Context(), Source{Path: fixture.root.Path + "/" + name, Text: text, Root: &fixture.root}, fixture.chosen)
	if err != nil {
		fixture.Fatal(err)
	}
	return programs
}

// expect checks what some programs print under their last model, and how many runs that took.
func (fixture *fixture) expect(programs []*Program, want string, wantRuns int32) {
	fixture.Helper()
	var printed []string
	for _, program := range programs {
		results, err := program.Results(fixture.Context())
		if err != nil {
			fixture.Fatal(err)
		}
		for _, log := range results[len(results)-1].Orders[0].Logs {
			printed = append(printed, log.Text)
		}
	}
	if got, runs := strings.Join(printed, " "), fixture.counter.batches.Swap(0); got != want || runs != wantRuns {
		fixture.Errorf("got %q in %d runs, want %q in %d", got, runs, want, wantRuns)
	}
}

func blocks(sources ...string) (text string) {
	for _, source := range sources {
		text += "```js\n" + source + "\n```\n\n"
	}
	return text
}

func TestOnlyWhatChangedRunsAgain(t *testing.T) {
	fixture := newFixture(t)
	post := fixture.Open()
	fixture.update(post, "post.md", blocks("console.log('never asked for')"))
	fixture.expect(fixture.update(post, "post.md", blocks("console.log(1)", "console.log(2)", "console.log(1)")), "1 2 1", 2)
	fixture.expect(fixture.update(post, "post.md", "Prose.\n\n"+blocks("console.log(2)", "console.log(1)")), "2 1", 0)
	fixture.expect(fixture.update(post, "post.md", blocks("console.log(2)", "console.log(3)")), "2 3", 1)
	fixture.chosen.Hints = false
	fixture.expect(fixture.update(post, "post.md", blocks("console.log(2)")), "2", 0)
	fixture.chosen.Models = fixture.chosen.Models[:1]
	fixture.expect(fixture.update(post, "post.md", blocks("console.log(2)")), "2", 1)
}

func TestProseDoesNotOutdateABlockThatImports(t *testing.T) {
	fixture := newFixture(t)
	post, text := fixture.Open(), blocks("require('./a.js')", "require('./a')")
	fixture.SetBuffer(fixture.root.Path+"/a.js", new("console.log('imported')"))
	fixture.expect(fixture.update(post, "post.md", text), "imported imported", 2)
	fixture.SetBuffer(fixture.root.Path+"/post.md", new("Prose.\n\n"+text))
	fixture.expect(fixture.update(post, "post.md", "Prose.\n\n"+text), "imported imported", 0)
}

func TestAChangedFileOutdatesItsReaders(t *testing.T) {
	fixture := newFixture(t)
	post, other, imported := fixture.Open(), fixture.Open(), fixture.root.Path+"/lib/a.js"
	text := blocks("console.log('alone')", "require('./lib/a.js')")
	fixture.SetBuffer(imported, new("console.log('old')"))
	fixture.expect(fixture.update(post, "post.md", text), "alone old", 2)
	fixture.expect(fixture.update(other, "other.js", "console.log('other')"), "other", 1)
	if !slices.Contains(post.Dependencies(), imported) {
		t.Errorf("the dependencies are %v", post.Dependencies())
	}
	if outdated := fixture.SetBuffer(imported, new("console.log('new')")); len(outdated) != 1 || !outdated[post] {
		t.Errorf("an edit outdates %v", outdated)
	}
	fixture.expect(fixture.update(post, "post.md", text), "alone new", 1)
	if len(fixture.FilesChanged(fixture.root.Path+"/li")) > 0 || !fixture.FilesChanged(fixture.root.Path + "/lib")[post] {
		t.Error("a folder does not stand for exactly the files in it")
	}
}

func TestEachKindOfRequestIsKeptApart(t *testing.T) {
	fixture := newFixture(t)
	programs := fixture.update(fixture.Open(), "a.js", "console.log(typeof this)")
	request := programs[0].Request()
	request.ModuleKind = trace.ESModule
	for range 2 {
		results, err := programs[0].Simulate(t.Context(), Afterwards, request, programs[0].models[:1])
		if err != nil || results[0].Orders[0].Logs[0].Text != "undefined" {
			t.Fatalf("got %+v, %v", results, err)
		}
	}
	fixture.expect(programs, "object", 2)
}

func TestAFailureIsTriedAgain(t *testing.T) {
	fixture := newFixture(t)
	programs := fixture.update(fixture.Open(), "a.js", "console.log(1)")
	fixture.counter.broken.Store(true)
	if _, err := programs[0].Results(t.Context()); err == nil {
		t.Error("a broken runner gave results")
	}
	fixture.counter.broken.Store(false)
	fixture.expect(programs, "1", 2)
}

func TestAnOlderVersionCannotUndoANewerOne(t *testing.T) {
	fixture := newFixture(t)
	file := fixture.Open()
	older, newer := fixture.update(file, "a.js", "console.log(1)"), fixture.update(file, "a.js", "console.log(2)")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := file.Update(cancelled, Source{Path: "/a.js"}, fixture.chosen); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled update gives %v", err)
	}
	if _, err := older[0].Results(t.Context()); !errors.Is(err, ErrOutdated) {
		t.Errorf("the older program gives %v", err)
	}
	fixture.counter.batches.Store(0)
	fixture.expect(newer, "2", 1)
}

func TestWhatIsDerivedOutlivesResultsThatWereLetGo(t *testing.T) {
	fixture := newFixture(t)
	fixture.memory.small.limit = 1 << 20
	var sources []string
	for index := range 6 {
		sources = append(sources, fmt.Sprintf("console.log('%d'.repeat(1e5))", index))
	}
	post := fixture.Open()
	var programs []*Program
	for _, prose := range []string{"", "A keystroke.\n\n"} {
		programs = fixture.update(post, "post.md", prose+blocks(sources...))
		for index, program := range programs {
			first, err := Derive(program, "first", func(ctx context.Context) (byte, error) {
				results, err := program.Results(ctx)
				return results[0].Orders[0].Logs[0].Text[0], err
			}).Wait(t.Context())
			if err != nil || int(first-'0') != index {
				t.Errorf("block %d gives %c, %v", index, first, err)
			}
		}
	}
	if runs, used := fixture.counter.batches.Swap(0), fixture.memory.small.used; runs != 6 || used > fixture.memory.small.limit {
		t.Errorf("%d runs left %d bytes", runs, used)
	}
	fixture.expect(programs[5:], strings.Repeat("5", 1e5), 0)
	fixture.expect(programs[:1], strings.Repeat("0", 1e5), 1)
	if post.Close(); fixture.memory.small.used != 0 {
		t.Errorf("a closed document keeps %d bytes", fixture.memory.small.used)
	}
}

func TestAFloodIsKeptAbridged(t *testing.T) {
	fixture := newFixture(t)
	fixture.memory.large.limit, fixture.chosen.Models = 0, fixture.chosen.Models[:1]
	flood := "for (;;) console.log('%d'.repeat(1e3))"
	programs := fixture.update(fixture.Open(), "post.md", blocks("console.log('small')", fmt.Sprintf(flood, 1), fmt.Sprintf(flood, 2)))
	for _, program := range programs {
		if summary, err := program.Summarise("", render.HintOptions{}).Wait(t.Context()); err != nil || len(summary.Hints) != 1 {
			t.Fatalf("got %+v, %v", summary, err)
		}
	}
	for index, want := range []int{1, abridgedLogs, abridgedLogs} {
		if results, err := programs[index].Abridged(t.Context()); err != nil || len(results[0].Orders[0].Logs) != want {
			t.Errorf("block %d has not %d logs: %v", index, want, err)
		}
	}
	fixture.expect(programs[:1], "small", 3)
	if whole, err := programs[1].Results(t.Context()); err != nil || len(whole[0].Orders[0].Logs) <= abridgedLogs || fixture.counter.batches.Load() != 1 {
		t.Errorf("the whole flood was kept, or is lost: %v", err)
	}
}

func TestAKeyIsSmallAndTellsRequestsApart(t *testing.T) {
	models := settings.Default().Models
	key := describe(trace.Request{}, models)
	if len(key) > 64 || key == describe(trace.Request{}, models[1:]) || key == describe(trace.Request{Sites: true}, models) {
		t.Errorf("the key is %x", key)
	}
}
