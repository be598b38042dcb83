package session

import (
	"container/list"
	"unsafe"

	"loop-lsp/internal/trace"
)

// keptBytes bounds the results that a session keeps. Thousands of ordinary programs fit, or one that
// prints without end.
const keptBytes = 48 << 20

// memory lets go of the results that were used longest ago. Whoever needs one again waits for a new
// run. The session's mutex guards it.
type memory struct {
	limit, used int
	// byUse holds keptTasks, the latest first.
	byUse    list.List
	elements map[*task]*list.Element
}

type keptTask struct {
	*task
	weight int
}

// add counts a finished task. One without weight is never let go, and neither is the latest.
func (memory *memory) add(finished *task, weight int) {
	if weight == 0 {
		return
	}
	if memory.elements == nil {
		memory.elements = map[*task]*list.Element{}
	}
	memory.elements[finished] = memory.byUse.PushFront(keptTask{finished, weight})
	for memory.used += weight; memory.used > memory.limit && memory.byUse.Len() > 1; {
		oldest := memory.byUse.Back().Value.(keptTask)
		memory.remove(oldest.task)
		delete(oldest.record.tasks, oldest.key)
	}
}

func (memory *memory) touch(used *task) {
	if element := memory.elements[used]; element != nil {
		memory.byUse.MoveToFront(element)
	}
}

func (memory *memory) remove(unwanted *task) {
	if element := memory.elements[unwanted]; element != nil {
		memory.used -= memory.byUse.Remove(element).(keptTask).weight
		delete(memory.elements, unwanted)
	}
}

// weigh estimates the bytes of some results from the parts that a program can make large.
func weigh(results []trace.Result) int {
	bytes := sizeOf(results)
	for _, result := range results {
		bytes += sizeOf(result.Orders) + sizeOf(result.ConsoleCalls) + sizeOf(result.Reachable)
		for _, order := range result.Orders {
			bytes += sizeOf(order.Logs) + sizeOf(order.Jobs) + sizeOf(order.Steps) + sizeOf(order.Races) + sizeOf(order.Assumptions)
			for _, log := range order.Logs {
				bytes += len(log.Text)
			}
		}
	}
	return bytes
}

func sizeOf[Item any](items []Item) int { return cap(items) * int(unsafe.Sizeof(*new(Item))) }
