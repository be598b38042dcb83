package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// postOffice is a loop that has nothing but threads and their mail.
type postOffice struct {
	engine.Host
	realm *engine.Realm
	first func(*engine.Realm)
	inbox engine.Fifo[func()]
}

func hostRunning(first func(*engine.Realm)) func(*engine.Realm) engine.Host {
	return func(realm *engine.Realm) engine.Host { return &postOffice{realm: realm, first: first} }
}

func (*postOffice) Libraries() []*engine.Library { return nil }
func (*postOffice) BeforeOutput(trace.Stream)    {}

func (office *postOffice) Run() {
	office.realm.Jobs.RunNow(trace.Script, "script", func() { office.first(office.realm) })
	for office.realm.Threads.AwaitMail(nil) {
		for office.inbox.Len() > 0 {
			office.realm.Jobs.RunNow(trace.Message, "message", office.inbox.Pop())
		}
	}
}

func post(from, to *engine.Realm, task func()) {
	from.Threads.Send(to, func() { to.Host.(*postOffice).inbox.Push(task) })
}

func work(realm *engine.Realm, milliseconds float64, log string) {
	realm.Clock.Spend(engine.Cost{Least: engine.Duration(milliseconds), Most: engine.Duration(milliseconds)})
	realm.Console.Output(trace.Stdout, log)
}

// orders runs the usual order and each alternative that it proposes.
func orders(first func(*engine.Realm)) (found []string) {
	run := func(choices []trace.Choice) *engine.Outcome {
		outcome := engine.Run(engine.Options{Request: trace.Request{Model: model.Browser}, Loader: analysis.NewCache().Loader(project.Root{}), Choices: choices}, hostRunning(first))
		var logs []string
		for _, log := range outcome.Order.Logs {
			logs = append(logs, log.Text)
		}
		if order := strings.Join(logs, " "); !slices.Contains(found, order) {
			found = append(found, order)
		}
		return outcome
	}
	for _, alternative := range run(nil).Alternatives {
		run(alternative.Choices)
	}
	return found
}

func TestThreads(t *testing.T) {
	startUp := engine.Cost{Least: time.Millisecond, Most: 20 * time.Millisecond}
	for name, test := range map[string]struct {
		main func(*engine.Realm)
		want []string
	}{
		"a message orders what comes before and after it": {func(main *engine.Realm) {
			worker := main.Threads.Start(startUp, hostRunning(func(*engine.Realm) {}))
			work(main, 5, "ask")
			post(main, worker, func() {
				work(worker, 0, "answer")
				post(worker, main, func() { work(main, 0, "one") })
				post(worker, main, func() { work(main, 0, "two") })
			})
		}, []string{"ask answer one two"}},
		"a slow start lets the parent go first": {func(main *engine.Realm) {
			main.Threads.Start(startUp, hostRunning(func(worker *engine.Realm) { work(worker, 0, "worker") }))
			work(main, 10, "main")
		}, []string{"worker main", "main worker"}},
		"a busy thread holds no other up": {func(main *engine.Realm) {
			main.Threads.Start(startUp, hostRunning(func(worker *engine.Realm) { work(worker, 500, "worker") }))
			work(main, 100, "early")
			work(main, 900, "late")
		}, []string{"early worker late"}},
		"a terminated thread does no more": {func(main *engine.Realm) {
			worker := main.Threads.Start(startUp, hostRunning(func(worker *engine.Realm) {
				work(worker, 0, "started")
				work(worker, 500, "finished")
			}))
			work(main, 100, "main")
			worker.Threads.Terminate()
		}, []string{"started main"}},
	} {
		if got := orders(test.main); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
