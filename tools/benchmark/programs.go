//go:build linux

package main

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
)

var (
	// puzzle has 30 lines, and a race in Node. portable is its like that all three models run to the end.
	//go:embed testdata/puzzle.js
	puzzle string
	//go:embed testdata/portable.js
	portable string
	// step has 10 lines of ordinary code, of which one logs.
	//go:embed testdata/step.js
	step string
	// shapes are everyday concurrent programs, with far more schedules than can be tried.
	//go:embed testdata/shapes
	shapes embed.FS
)

// longProgram returns the puzzle, followed by steps up to a number of lines.
func longProgram(lines int) string {
	var text strings.Builder
	text.WriteString(puzzle)
	for number := range (lines - strings.Count(puzzle, "\n")) / strings.Count(step, "\n") {
		text.WriteString(strings.ReplaceAll(step, "NUMBER", strconv.Itoa(number)))
	}
	return text.String()
}

// timers share one delay. With close deadlines the time would be that of the exploration, which is
// bounded, and would hide how a run grows.
func timers(count int) string {
	return fmt.Sprintf("let left = %d;\nfor (let i = left; i > 0; i--) setTimeout(() => --left || console.log('last'), 50);\n", count)
}

func shape(name string) string {
	text, err := shapes.ReadFile("testdata/shapes/" + name + ".js")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// timerLines has a line for each timer, whose promise job logs.
func timerLines(count int) string {
	var text strings.Builder
	for line := range count {
		fmt.Fprintf(&text, "setTimeout(() => Promise.resolve().then(() => console.log('then %d')), 10);\n", line)
	}
	return text.String()
}

func reads(count int) string {
	return strings.Replace(shape("all-reads"), "length: 10", fmt.Sprint("length: ", count), 1)
}

func workerJobs(count int) string {
	return strings.Replace(shape("workers"), "length: 20", fmt.Sprint("length: ", count), 1)
}

func microtasks(count int) string {
	return fmt.Sprintf("(async () => {\n  for (let i = 0; i < %d; i++) await i;\n  console.log('last');\n})();\n", count)
}

func logs(count int) string {
	return fmt.Sprintf("for (let i = 0; i < %d; i++) console.log('log', i);\n", count)
}

// blockedBy returns a program whose order depends on the time that a statement takes.
func blockedBy(statement string) string {
	return "setTimeout(() => console.log('set before'), 100);\n" + statement +
		"\nsetTimeout(() => console.log('set after'), 20);\nconsole.log('unblocked');\n"
}

// accidents never end, or end the process that runs them.
var accidents = []string{
	"while (true) {}",
	"(function again() { Promise.resolve().then(again) })()",
	"(function again() { process.nextTick(again) })()",
	"setInterval(() => console.log('beat'), 10)",
	"const e = new Error(); e.message = e; '' + e",
	"const a = []; a.push(a); a.flat(Infinity)",
	"function* g() { yield* g() } g().next()",
	"'x'.repeat(2 ** 40)",
	"const kept = []; for (;;) kept.push(new Array(1e4).fill(0))",
	"Array(1e9).fill(0)",
	`/^(a+)+(?=b)\1$/.test('a'.repeat(60))`,
	"let o = {}; for (let i = 0; i < 1e5; i++) o = { o }; JSON.stringify(o)",
	"10n ** (10n ** 9n)",
	strings.Repeat("{ let a = 1;", 20_000) + "console.log(a)" + strings.Repeat("}", 20_000),
}
