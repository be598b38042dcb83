package engine

import (
	"sync"

	"loop-lsp/internal/trace"
)

// maxStocked is the most realms that are kept ready for one model.
const maxStocked = 10

// Stock keeps realms that were built between two requests, since a run needs a fresh one and building
// it takes a fifth of a short run. The zero value is empty.
type Stock struct {
	mutex sync.Mutex
	ready map[trace.Model][]*Realm
	// owed counts the realms that have been taken and not replaced.
	owed map[trace.Model]int
}

func (stock *Stock) take(runtime trace.Model) *Realm {
	if realm := stock.takeReady(runtime); realm != nil {
		return realm
	}
	return newRealm(runtime, &shared{})
}

func (stock *Stock) takeReady(runtime trace.Model) *Realm {
	stock.mutex.Lock()
	defer stock.mutex.Unlock()
	if stock.owed == nil {
		stock.ready, stock.owed = map[trace.Model][]*Realm{}, map[trace.Model]int{}
	}
	stock.owed[runtime] = min(stock.owed[runtime]+1, maxStocked)
	ready := stock.ready[runtime]
	if len(ready) == 0 {
		return nil
	}
	realm := ready[len(ready)-1]
	ready[len(ready)-1], stock.ready[runtime] = nil, ready[:len(ready)-1]
	return realm
}

// Refill replaces one realm that was taken, and reports whether there was one.
func (stock *Stock) Refill() bool {
	stock.mutex.Lock()
	defer stock.mutex.Unlock()
	for runtime, count := range stock.owed {
		if count > 0 && len(stock.ready[runtime]) < maxStocked {
			realm := newRealm(runtime, &shared{})
			// goja builds the iterator helpers for the first async function or `for…of`.
			realm.Globals.intrinsic("Iterator")
			stock.owed[runtime], stock.ready[runtime] = count-1, append(stock.ready[runtime], realm)
			return true
		}
	}
	return false
}
