package explain

import (
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// facts is what the steps of a run show of two logs, which the reasons do not read.
type facts struct {
	before, job *trace.Job
	// queued and started give the step at which each job did that.
	queued, started map[*trace.Job]int
	// tasks are the last tasks to start before each of the two logs.
	tasks [2]*trace.Job
	// jobsBetween counts the jobs that start between the two.
	jobsBetween int
	story       story
}

func (facts facts) waitedTogether() bool {
	return facts.queued[facts.job] < facts.started[facts.before]
}
func (facts facts) inOneDrain() bool { return facts.tasks[0] == facts.tasks[1] && !isTask(facts.job) }

// timers returns the timers that the two logs stem from, or nil.
func (facts facts) timers() (first, second *trace.Job) {
	first, second = facts.story.origin(facts.before), facts.story.origin(facts.job)
	if first.Queue != trace.Timer || second.Queue != trace.Timer {
		return nil, nil
	}
	return first, second
}

// leadingRules gives, for some words of a reason's first sentence, what must be so for it to decide.
var leadingRules = map[string]func(facts) bool{
	"runs straight through":  func(f facts) bool { return f.jobsBetween == 0 && f.job.Queue == trace.Script },
	"nothing can interrupt.": func(f facts) bool { return f.jobsBetween == 0 },
	"first in, first out": func(f facts) bool {
		return f.inOneDrain() && f.before.Queue == f.job.Queue && f.waitedTogether() && f.queued[f.before] < f.queued[f.job]
	},
	"empties the nextTick queue before": func(f facts) bool {
		return f.inOneDrain() && f.before.Queue == trace.NextTick && f.job.Queue == trace.Microtask
	},
	"has started on the microtask queue": func(f facts) bool {
		return f.inOneDrain() && f.before.Queue == trace.Microtask && f.job.Queue == trace.NextTick
	},
	"chains take turns": func(f facts) bool {
		return f.inOneDrain() && f.before.Queue == trace.Microtask && f.job.Queue == trace.Microtask
	},
	"cannot settle until":                     func(f facts) bool { return !f.waitedTogether() },
	"has already run when":                    func(f facts) bool { return !f.waitedTogether() },
	"pauses the function":                     func(f facts) bool { return !f.waitedTogether() && f.job.API == trace.AwaitAPI },
	"puts a new callback":                     func(f facts) bool { return !f.waitedTogether() && f.inOneDrain() },
	"waits until the script":                  func(f facts) bool { return f.tasks[0].Queue == trace.Script && f.job.Queue != trace.Script },
	"is emptied before the event loop":        func(f facts) bool { return !isTask(f.before) && f.tasks[0] != f.tasks[1] },
	"before the loop takes its next callback": func(f facts) bool { return f.inOneDrain() && isTask(f.before) },
	"shorter delay": func(f facts) bool {
		first, second := f.timers()
		return first != nil && first.Delay < second.Delay && first.DueAt < second.DueAt
	},
	"with the same delay": func(f facts) bool {
		first, second := f.timers()
		return first != nil && first.Delay == second.Delay && f.queued[first] < f.queued[second]
	},
	"fire by deadline": func(f facts) bool {
		first, second := f.timers()
		return first != nil && first.DueAt < second.DueAt
	},
}

func TestTheLeadingRuleOfAReasonIsBorneOutByTheSteps(t *testing.T) {
	checked := map[string]int{}
	for _, runtime := range []trace.Model{model.Node, model.Node10} {
		for seed := range uint64(60) {
			source := generate.ForNode(runtime.Baseline != "").Program(seed)
			request := trace.Request{Path: "/project/a.js", Text: source, Language: trace.JavaScript, Model: runtime, Detail: trace.Steps}
			result := simtest.Simulate(request)
			story := story{runtime, result.ModuleKind, &result.Orders[0]}
			known := facts{queued: map[*trace.Job]int{}, started: map[*trace.Job]int{}, story: story}
			var task *trace.Job
			for index, step := range story.Steps {
				switch job := story.job(step.Job); step.Kind {
				case trace.Queued:
					known.queued[job] = index
				case trace.Started:
					known.started[job] = index
					if known.jobsBetween++; isTask(job) {
						task = job
					}
				case trace.Logged:
					known.before, known.job, known.tasks = known.job, job, [2]*trace.Job{known.tasks[1], task}
					if step.Log > 0 {
						reason := message.Plain(story.why(step.Log-1, step.Log, trace.Span{}))
						leading, _, _ := strings.Cut(reason, ". ")
						if reason == "" {
							t.Errorf("%s, seed %d: log #%d has no reason", runtime, seed, step.Log+1)
						}
						for words, holds := range leadingRules {
							if !strings.Contains(leading, words) {
								continue
							}
							if checked[words]++; !holds(known) {
								t.Errorf("%s, seed %d: the steps do not bear out, for log #%d: %s", runtime, seed, step.Log+1, reason)
							}
						}
					}
					known.jobsBetween = 0
				}
			}
		}
	}
	t.Log(checked)
	if len(checked) < len(leadingRules)*3/4 {
		t.Errorf("the programs bring up only %v", checked)
	}
}
