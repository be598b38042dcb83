package timeline

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
	"loop-lsp/internal/trace"
)

// furtherModel is a runtime that nothing but this descriptor knows. Its mix of rules is made up: it
// drains after each timer as Node does, but runs immediates in a batch and awaits as Node 10 does.
func furtherModel(baseline string) trace.Model {
	descriptor := model.Node
	descriptor.Name, descriptor.Title, descriptor.Baseline = "node12", "Node 12", baseline
	descriptor.DrainsAfterEachImmediate, descriptor.AwaitWrapsPromises = false, true
	return descriptor
}

// Each line tests one rule.
const (
	awaits     = "(async () => { await Promise.resolve(); <a> })(); Promise.resolve().then(() => <b>);\n"
	timers     = "setTimeout(() => { setTimeout(() => queueMicrotask(() => <c>), 50); setTimeout(() => <d>, 50) }, 50);\n"
	immediates = "setImmediate(() => process.nextTick(() => <e>)); setImmediate(() => <f>);\n"
)

func TestAFurtherModelNeedsOnlyADescriptor(t *testing.T) {
	variant, alone := furtherModel(model.Node.Name), furtherModel("")
	for _, test := range []struct {
		name, source string
		models       []trace.Model
		// hovered is the log whose hover is read. Each other field lists what its text must hold.
		hovered                               string
		hints, hover, table, status, timeline []string
	}{{
		name: "a variant", source: immediates + timers, models: []trace.Model{model.Node, variant}, hovered: "e",
		hints:    []string{"node #1 · node12 #2\nnode #2 · node12 #1\nnode #3 microtask\n"},
		hover:    []string{"Node 12 #2: nextTick queue, check phase", "Node 12 differs from Node from #1 on", "Node 12 runs all waiting immediates before it empties the nextTick queue."},
		table:    []string{"node12", "* 1  e"},
		status:   []string{"Node 12 differs"},
		timeline: []string{"{node12 Node 12 node [immediate]}", "opens with [node]\n", "Node 12 finishes the batch before"},
	}, {
		name: "a second variant", source: awaits, models: append(model.All(), variant), hovered: "a",
		hints:    []string{"both #1 · node10 #2"},
		hover:    []string{"Node 10 #2", "Node 12 #2", "Node 10's await (line 1) wraps", "Node 12's await (line 1) wraps"},
		table:    []string{"browser", "node10", "node12"},
		status:   []string{"Node 10 and Node 12 differ"},
		timeline: []string{"{node10 Node 10 node [timer immediate]} {node12", "Node 12 wraps even a promise"},
	}, {
		name: "a variant that agrees", source: timers, models: []trace.Model{model.Node, variant}, hovered: "c",
		hints:    []string{"node #1 microtask\nnode #2 timer\n"},
		hover:    []string{"Node 12 #1: as in Node"},
		table:    []string{"Node 12 prints the same order as Node."},
		status:   []string{"2 logs\n"},
		timeline: []string{"{node12 Node 12"},
	}, {
		name: "a third peer", source: awaits + timers, models: []trace.Model{alone, model.Browser, model.Node}, hovered: "a",
		hints:    []string{"browser,node #1 · node12 #2\nbrowser,node #2 · node12 #1\nall #3 microtask\nall #4 timer\n"},
		hover:    []string{"Node 12 #2: microtask queue", "The browser and Node 12 differ from #1 on", "In Node 12, \"b\" (line 1) comes before \"a\""},
		table:    []string{"browser", "node12", "The runtimes differ here."},
		status:   []string{"runtimes differ"},
		timeline: []string{"opens with [browser node12]"},
	}, {
		name: "on its own", source: immediates, models: []trace.Model{alone}, hovered: "e",
		hints:    []string{"node12 #2 nextTick\nnode12 #1 immediate\n"},
		hover:    []string{"Why after \"f\" (line 1): Node 12 runs all waiting immediates"},
		table:    []string{"#  node12\n  1  f"},
		status:   []string{"2 logs\nSimulated in Node 12."},
		timeline: []string{"[{node12 Node 12 node [immediate]}]", "opens with [node12]"},
	}} {
		simulated, english := comparetest.Simulate("a.js", test.source, test.models...), message.Printer{}
		expect := func(what, got string, wanted []string) {
			for _, want := range wanted {
				if !strings.Contains(got, want) {
					t.Errorf("%s: no %q in the %s:\n%s", test.name, want, what, got)
				}
			}
		}
		var labels strings.Builder
		for _, hint := range render.Hints(simulated.Comparison, english, render.HintOptions{}) {
			fmt.Fprintln(&labels, hint.Label)
		}
		expect("hints", labels.String(), test.hints)
		expect("hover", simulated.Hover("log('"+test.hovered+"')", false), test.hover)
		expect("table", render.Table(simulated.Comparison, english, render.TableOptions{}, nil), test.table)
		status := render.StatusOf(english, render.Summarise(simulated.Comparison))
		expect("status", status.Text+"\n"+status.Detail, test.status)

		drawn := dataOf(t, Source{Program: simulated.Program, Results: simulated.Results, Replay: simulated.Replay, Files: project.Root{}})
		var opening []trace.Model
		for _, index := range drawn.Opening {
			opening = append(opening, drawn.Runs[index].Model)
		}
		expect("timeline", fmt.Sprintf("%v opens with %v\n%s", drawn.Models, opening, strings.Join(drawn.Sentences, "\n")), test.timeline)
	}
}
