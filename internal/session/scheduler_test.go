package session

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// stage runs named work, which lasts until it is finished or stopped, on a scheduler.
type stage struct {
	*testing.T
	*scheduler
	guard  sync.Mutex
	active map[string]chan struct{}
}

func onStage(t *testing.T, size int, play func(*stage)) {
	synctest.Test(t, func(t *testing.T) {
		play(&stage{T: t, scheduler: newScheduler(size), active: map[string]chan struct{}{}})
	})
}

func (stage *stage) open(programs int) *queue {
	opened := &queue{}
	stage.setProgramCount(opened, programs)
	return opened
}

func (stage *stage) ask(queue *queue, urgency Urgency, names ...string) {
	for _, name := range names {
		go func() {
			_ = stage.do(stage.Context(), queue, urgency, func(ctx context.Context) error {
				finished := make(chan struct{})
				stage.guard.Lock()
				stage.active[name] = finished
				stage.guard.Unlock()
				select {
				case <-finished:
				case <-ctx.Done():
				}
				stage.guard.Lock()
				defer stage.guard.Unlock()
				delete(stage.active, name)
				return ctx.Err()
			})
		}()
		synctest.Wait()
	}
}

func (stage *stage) finish(name string) {
	close(stage.active[name])
	synctest.Wait()
}

func (stage *stage) expect(want string) {
	stage.Helper()
	synctest.Wait()
	var names []string
	for name := range stage.active {
		names = append(names, name)
	}
	if slices.Sort(names); strings.Join(names, " ") != want {
		stage.Fatalf("%v are running, want %s", names, want)
	}
}

func TestTheEditedDocumentWaitsForNoOther(t *testing.T) {
	onStage(t, 2, func(stage *stage) {
		for _, name := range []string{"a", "b", "c", "d"} {
			stage.ask(stage.open(1), Soon, name)
		}
		stage.expect("a b")
		edited := stage.open(1)
		stage.focus(edited)
		stage.ask(edited, Soon, "edited")
		stage.expect("a edited")
		for _, step := range [][2]string{{"edited", "a c"}, {"a", "c d"}, {"c", "b d"}} {
			stage.finish(step[0])
			stage.expect(step[1])
		}
	})
}

func TestADocumentLeavesRoomForOthers(t *testing.T) {
	onStage(t, 4, func(stage *stage) {
		post, script := stage.open(30), stage.open(1)
		stage.focus(post)
		stage.ask(post, Soon, "block1", "block2", "block3")
		stage.ask(script, Soon, "old", "new")
		stage.ask(post, AtOnce, "hover")
		stage.expect("block1 block2 hover old")
		stage.finish("block1")
		stage.expect("block2 block3 hover old")
	})
}

func TestSlowWorkNeverDelaysAHint(t *testing.T) {
	onStage(t, 1, func(stage *stage) {
		edited, other := stage.open(1), stage.open(1)
		stage.focus(edited)
		stage.ask(edited, Afterwards, "findings")
		stage.ask(edited, Soon, "hints")
		stage.ask(other, Soon, "other")
		for _, name := range []string{"hints", "other", "findings"} {
			stage.expect(name)
			stage.finish(name)
		}
	})
}
