package engine

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

type moduleStatus uint8

const (
	notEvaluated moduleStatus = iota
	evaluating
	evaluatingAsync
	evaluated
)

// evaluation holds the fields of the standard's Cyclic Module Record, and the methods in this file
// follow its operations of the same names.
type evaluation struct {
	status               moduleStatus
	failure              goja.Value
	index, ancestorIndex int
	cycleRoot            *Module
	// asyncOrder is positive while the module waits, or is waited for, across an await.
	asyncOrder          int
	pendingDependencies int
	asyncParents        []*Module
	result              *Promise
}

// Evaluate runs a linked module after its imports. The promise settles when all have finished.
func (module *Module) Evaluate() *Promise {
	if module.status >= evaluatingAsync && module.cycleRoot != nil {
		module = module.cycleRoot
	}
	if module.result != nil {
		return module.result
	}
	module.result = module.realm.Promises.New()
	// The host reports a failure itself, so it is never an unhandled rejection.
	module.result.handled = true
	var stack []*Module
	index := 0
	if failure := module.evaluateInner(&stack, &index); failure != nil {
		for _, member := range stack {
			member.status, member.failure = evaluated, failure
		}
		module.result.Reject(failure)
	} else if module.asyncOrder == 0 {
		module.result.Resolve(goja.Undefined())
	}
	return module.result
}

func (module *Module) evaluateInner(stack *[]*Module, index *int) (failure goja.Value) {
	if module.status != notEvaluated {
		return module.failure
	}
	module.status, module.index, module.ancestorIndex = evaluating, *index, *index
	*index++
	*stack = append(*stack, module)
	for _, dependency := range module.requested {
		if failure := dependency.evaluateInner(stack, index); failure != nil {
			return failure
		}
		if dependency.status == evaluating {
			module.ancestorIndex = min(module.ancestorIndex, dependency.ancestorIndex)
		} else if dependency = dependency.cycleRoot; dependency.failure != nil {
			return dependency.failure
		}
		if dependency.asyncOrder > 0 {
			module.pendingDependencies++
			dependency.asyncParents = append(dependency.asyncParents, module)
		}
	}
	if module.pendingDependencies > 0 || module.hasOwnAwait() {
		module.realm.Modules.asyncCount++
		module.asyncOrder = module.realm.Modules.asyncCount
		if module.pendingDependencies == 0 {
			module.executeAsync()
		}
	} else if failure := module.execute(); failure != nil {
		return failure
	}
	if module.ancestorIndex == module.index {
		from := slices.Index(*stack, module)
		for _, member := range (*stack)[from:] {
			member.status, member.cycleRoot = evaluated, module
			if member.asyncOrder > 0 {
				member.status = evaluatingAsync
			}
		}
		*stack = (*stack)[:from]
	}
	return nil
}

func (module *Module) execute() (failure goja.Value) {
	if module.script == nil {
		if thrown := module.realm.Try(func() { module.values = module.synthetic.Load() }); thrown != nil {
			return thrown.Value()
		}
	} else if value, _, threw := module.body.resume(resumeNext, goja.Undefined()); threw {
		return value
	}
	return nil
}

func (module *Module) executeAsync() {
	realm := module.realm
	finished := realm.Promises.New()
	finished.Subscribe(realm.Jobs.New(trace.Microtask, "import"), func(value goja.Value, isRejected bool) {
		if isRejected {
			module.asyncRejected(value)
		} else {
			module.asyncFulfilled()
		}
	})
	module.body.drive(finished.complete)
}

func (module *Module) markFulfilled() {
	module.status, module.asyncOrder = evaluated, 0
	if module.result != nil {
		module.result.Resolve(goja.Undefined())
	}
}

func (module *Module) asyncFulfilled() {
	if module.status == evaluated {
		return
	}
	module.markFulfilled()
	var ready []*Module
	module.gatherAvailableAncestors(&ready)
	slices.SortFunc(ready, func(left, right *Module) int { return cmp.Compare(left.asyncOrder, right.asyncOrder) })
	for _, parent := range ready {
		if parent.status == evaluated {
			continue
		}
		if parent.hasOwnAwait() {
			parent.executeAsync()
		} else if failure := parent.execute(); failure != nil {
			parent.asyncRejected(failure)
		} else {
			parent.markFulfilled()
		}
	}
}

func (module *Module) gatherAvailableAncestors(ready *[]*Module) {
	for _, parent := range module.asyncParents {
		if slices.Contains(*ready, parent) || parent.failure != nil || parent.cycleRoot.failure != nil {
			continue
		}
		if parent.pendingDependencies--; parent.pendingDependencies == 0 {
			*ready = append(*ready, parent)
			if !parent.hasOwnAwait() {
				parent.gatherAvailableAncestors(ready)
			}
		}
	}
}

func (module *Module) asyncRejected(failure goja.Value) {
	if module.status == evaluated {
		return
	}
	module.status, module.failure, module.asyncOrder = evaluated, failure, 0
	for _, parent := range module.asyncParents {
		parent.asyncRejected(failure)
	}
	if module.result != nil {
		module.result.Reject(failure)
	}
}
