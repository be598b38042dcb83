package session

import (
	"container/list"
	"context"
	"fmt"
	"log"
	"runtime/debug"

	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// ErrOutdated is returned for work on a program that has since changed, or whose files have.
var ErrOutdated = message.Error(trace.Because("server.outdated", nil))

// record holds what is known, or being worked out, about one program under one set of settings. It
// outlives the edits that leave the program alone, whether or not its work has finished.
type record struct {
	document *Document
	files    *trackedFiles
	// ctx ends when the record is forgotten.
	ctx    context.Context
	cancel context.CancelFunc
	tasks  map[any]*task
}

// task is one piece of work on a record.
type task struct {
	record *record
	key    any
	// finished is closed once the rest is set.
	finished chan struct{}
	value    any
	err      error

	// These are set while memory counts the task.
	shelf  *shelf
	place  *list.Element
	weight int
}

func newRecord(file *Document, root project.Root) *record {
	ctx, cancel := context.WithCancel(file.session.ctx)
	files := &trackedFiles{session: file.session, root: root, paths: map[string]bool{}}
	return &record{document: file, files: files, ctx: ctx, cancel: cancel, tasks: map[any]*task{}}
}

// forget ends a record's work. Its finished tasks still serve whoever holds an older version's
// program. The caller holds the mutex.
func (record *record) forget() {
	record.cancel()
	for _, task := range record.tasks {
		task.unshelve()
	}
}

// run waits for the program's turn, and runs it.
func (record *record) run(ctx context.Context, urgency Urgency, request trace.Request, models []trace.Model) (results []trace.Result, err error) {
	session := record.document.session
	err = session.scheduler.do(ctx, record.document.queue, urgency, func(ctx context.Context) error {
		results, err = session.runner.SimulateAll(ctx, request, models, record.files)
		return err
	})
	return results, err
}

func (record *record) hasTask(key any) bool {
	record.document.session.mutex.Lock()
	defer record.document.session.mutex.Unlock()
	return record.tasks[key] != nil
}

// Pending is a value that is being worked out.
type Pending[Value any] struct{ task *task }

// Wait returns the value.
func (pending Pending[Value]) Wait(ctx context.Context) (value Value, err error) {
	select {
	case <-pending.task.finished:
		value, _ = pending.task.value.(Value)
		return value, pending.task.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// start returns a record's task with a key, and begins it if there is none. A task that fails is not
// kept, since no worker could be had, which is worth another try.
func start[Value any](record *record, key any, weigh func(Value) int, work func(context.Context) (Value, error)) Pending[Value] {
	session := record.document.session
	session.mutex.Lock()
	defer session.mutex.Unlock()
	if known := record.tasks[key]; known != nil {
		known.touch()
		return Pending[Value]{known}
	}
	task := &task{record: record, key: key, finished: make(chan struct{})}
	record.tasks[key] = task
	go func() {
		defer close(task.finished)
		value, err := contained(record.ctx, work)
		weight := weigh(value)

		session.mutex.Lock()
		defer session.mutex.Unlock()
		task.value, task.err = value, err
		switch isForgotten := record.ctx.Err() != nil; {
		case err != nil && isForgotten:
			task.err = ErrOutdated
		case err != nil:
			delete(record.tasks, key)
		case !isForgotten:
			session.memory.add(task, weight)
		}
	}()
	return Pending[Value]{task}
}

// contained lets a bug cost one answer and not the process.
func contained[Value any](ctx context.Context, work func(context.Context) (Value, error)) (value Value, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = message.Error(trace.Because("server.internal-error", trace.With{"fault": trace.Text(fmt.Sprint(fault))}))
			log.Printf("%v\n%s", err, debug.Stack())
		}
	}()
	return work(ctx)
}
