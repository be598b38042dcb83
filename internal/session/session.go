// Package session is the one way in: from documents and settings to results. The language server
// and every command open their documents here, and learn nothing of where a program runs.
//
//	Session ─▶ Document ─▶ Program ─▶ results, replays, and what callers derive from them
//
// Nothing runs until it is asked for. What was worked out about a program is kept until its text,
// its settings or a file that it read changes, so in Markdown only an edited block runs again.
package session

import (
	"context"
	"sync"

	"loop-lsp/internal/runner"
)

// Session holds the open documents. It and all that it hands out are safe for concurrent use.
type Session struct {
	runner    runner.Runner
	scheduler *scheduler
	// ctx ends when the session is closed.
	ctx  context.Context
	stop context.CancelFunc

	// mutex guards the rest, and the documents and their records. It is never held while a program runs.
	mutex     sync.Mutex
	documents map[*Document]bool
	// buffers is replaced and never changed, so a copy of it can be read without the mutex.
	buffers map[string]string
	memory  memory
}

// New returns a session that owns a runner.
func New(runner runner.Runner) *Session {
	ctx, stop := context.WithCancel(context.Background())
	return &Session{
		runner: runner, scheduler: newScheduler(runner.Size()), ctx: ctx, stop: stop,
		documents: map[*Document]bool{}, buffers: map[string]string{}, memory: newMemory(),
	}
}

// Size returns how many programs run at once.
func (session *Session) Size() int { return session.runner.Size() }

// Close ends all work, and the runner.
func (session *Session) Close() {
	session.stop()
	session.runner.Close()
}
