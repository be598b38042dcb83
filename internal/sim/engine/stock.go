package engine

import "loop-lsp/internal/trace"

// maxStocked is the most realms that are kept ready for one model.
const maxStocked = 10

// Stock keeps realms that were built between two requests, since a run needs a fresh one and building
// it takes a fifth of a short run. The zero value is empty. It serves one goroutine.
type Stock struct {
	ready map[trace.Model][]*Realm
	// owed counts the realms that have been taken and not replaced.
	owed map[trace.Model]int
}

func (stock *Stock) take(runtime trace.Model) *Realm {
	if stock.owed == nil {
		stock.ready, stock.owed = map[trace.Model][]*Realm{}, map[trace.Model]int{}
	}
	ready := stock.ready[runtime]
	if len(ready) == 0 {
		stock.owed[runtime] = min(stock.owed[runtime]+1, maxStocked)
		return newRealm(runtime, &shared{})
	}
	realm := ready[len(ready)-1]
	ready[len(ready)-1], stock.ready[runtime] = nil, ready[:len(ready)-1]
	stock.owed[runtime]++
	return realm
}

// Refill replaces one realm that was taken, and reports whether there was one.
func (stock *Stock) Refill() bool {
	for runtime, count := range stock.owed {
		if count > 0 && len(stock.ready[runtime]) < maxStocked {
			stock.owed[runtime]--
			stock.ready[runtime] = append(stock.ready[runtime], newRealm(runtime, &shared{}))
			return true
		}
	}
	return false
}
