package browser

import (
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// requestSteps is what the JavaScript behind one request costs the run.
const requestSteps = 1_500

// awaitResponse is network of native/tasks.
//
// Most programs do nothing with a response but ask for its body. Then nothing can tell a late body
// from a late response, so the body follows at once, and parallel requests have far fewer schedules.
func (loop *loop) awaitResponse(call goja.FunctionCall) goja.Value {
	loop.realm.Budget.Charge(requestSteps)
	delay := networkDelay
	if strings.HasPrefix(call.Argument(2).String(), origin+"/") {
		delay = fileDelay
	}
	response := loop.newTask(trace.Network, call)
	respond := response.steps
	response.runsOwnJobs, response.steps = true, func() {
		logs, order := loop.logs, loop.tasks.order
		loop.realm.Jobs.Run(response.job, respond)
		loop.performMicrotaskCheckpoint()
		body := loop.lastBody
		if loop.logs == logs && loop.tasks.order == order+1 && body != nil && body.order == order+1 {
			body.leaveQueue()
			body.priority = inputPriority
			loop.post(body)
		}
	}
	loop.expect(response, loop.realm.Clock.Expect(delay))
	loop.realm.Stretches.Await(response.job, engine.Wait{Kind: engine.ForArrival, Cost: delay})
	return nil
}

// awaitBody is body of native/tasks.
func (loop *loop) awaitBody(call goja.FunctionCall) goja.Value {
	loop.lastBody = loop.expect(loop.newTask(trace.Network, call), loop.realm.Clock.Expect(bodyDelay))
	loop.realm.Stretches.Await(loop.lastBody.job, engine.Wait{Kind: engine.ForArrival, Cost: engine.Cost{Most: bodyDelay.Most}})
	return nil
}
