package engine

// Fifo is a first-in, first-out queue. The zero value is empty.
type Fifo[Item any] struct{ items []Item }

// Push adds an item at the back.
func (fifo *Fifo[Item]) Push(item Item) { fifo.items = append(fifo.items, item) }

// Len counts the items.
func (fifo *Fifo[Item]) Len() int { return len(fifo.items) }

// Front returns the oldest item of a queue that is not empty.
func (fifo *Fifo[Item]) Front() Item { return fifo.items[0] }

// Pop removes and returns the oldest item of a queue that is not empty.
func (fifo *Fifo[Item]) Pop() Item {
	var none Item
	item := fifo.items[0]
	fifo.items[0] = none
	if len(fifo.items) == 1 {
		fifo.items = fifo.items[:0]
	} else {
		fifo.items = fifo.items[1:]
	}
	return item
}
