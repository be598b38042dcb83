package session

import (
	"container/list"
	"runtime/debug"
	"sync"
	"time"
	"unsafe"

	"loop-lsp/internal/trace"
)

// The results that a session keeps are bounded. Large ones have a shelf of their own, so that a
// program that prints without end does not push out thousands of ordinary ones.
const (
	largeAbove = 1 << 20
	smallBytes = 24 << 20
	largeBytes = 16 << 20
)

// memory lets go of results. Whoever needs one again waits for a new run. The session's mutex guards it.
type memory struct{ small, large shelf }

func newMemory() memory { return memory{shelf{limit: smallBytes}, shelf{limit: largeBytes}} }

// add counts a finished task. One without weight is never let go.
func (memory *memory) add(finished *task, weight int) {
	if memory.small.used+memory.large.used+weight > largeAbove {
		giveBack().Reset(giveBackAfter)
	}
	switch {
	case weight > largeAbove:
		memory.large.add(finished, weight)
	case weight > 0:
		memory.small.add(finished, weight)
	}
}

// touch notes that a task was used.
func (task *task) touch() {
	if task.shelf != nil {
		task.shelf.byUse.MoveToFront(task.place)
	}
}

// unshelve stops counting a task.
func (task *task) unshelve() {
	if task.shelf != nil {
		task.shelf.byUse.Remove(task.place)
		task.shelf.used -= task.weight
		task.shelf, task.place = nil, nil
		if task.weight > largeAbove {
			giveBack().Reset(giveBackAfter)
		}
	}
}

// giveBack returns free memory to the system once results and documents have stopped coming and going.
// A process that is idle would take minutes to notice it.
var giveBack = sync.OnceValue(func() *time.Timer { return time.AfterFunc(giveBackAfter, debug.FreeOSMemory) })

const giveBackAfter = time.Second

// shelf holds the tasks that were used latest, up to a weight. The very latest stays however large it is.
type shelf struct {
	limit, used int
	byUse       list.List
}

func (shelf *shelf) add(finished *task, weight int) {
	finished.shelf, finished.place, finished.weight = shelf, shelf.byUse.PushFront(finished), weight
	for shelf.used += weight; shelf.used > shelf.limit && shelf.byUse.Len() > 1; {
		oldest := shelf.byUse.Back().Value.(*task)
		oldest.unshelve()
		delete(oldest.record.tasks, oldest.key)
	}
}

// weigh estimates the bytes of some results from the parts that a program can make large.
func weigh(results []trace.Result) int {
	bytes := sizeOf(results)
	for _, result := range results {
		bytes += sizeOf(result.Orders) + sizeOf(result.ConsoleCalls) + sizeOf(result.Reachable)
		for _, function := range result.Functions {
			for _, path := range function.Paths {
				bytes += weigh(path.Results)
			}
		}
		for _, order := range result.Orders {
			bytes += sizeOf(order.Logs) + sizeOf(order.Events) + sizeOf(order.Jobs) + sizeOf(order.Steps) + sizeOf(order.Races) + sizeOf(order.Assumptions)
			for _, log := range order.Logs {
				bytes += len(log.Text)
			}
		}
	}
	return bytes
}

func sizeOf[Item any](items []Item) int { return cap(items) * int(unsafe.Sizeof(*new(Item))) }
