package claims

import (
	"os"
	"strings"
	"testing"
)

// expectAfter checks the verdict on one output fence after each of some introductions.
func expectAfter(t *testing.T, program, output, want string, introductions ...string) {
	t.Helper()
	for _, introduction := range introductions {
		expectVerdicts(t, []verdictTest{{fenced("js", program) + "\n" + introduction + "\n\n" + fenced("", output), want}})
	}
}

func TestNodeVersions(t *testing.T) {
	const today, node10 = "a\nb\nc\n", "a\nc\nb\n"
	current := []string{
		"Run `node 2.js`:", "Run `node 10-timers.js`:", "Run `node 01-await`:", "Run `node 4.1.js`:", "With Node (V8 engine):",
		"Run it with node 10 times:", "用 node 10 次运行：", "Node 10 以上版本：", "Node 10 及以上：", "Since Node 10:", "Node 10 or higher:",
		"In Node versions newer than 10:", "Unlike Node 10, it now prints:", "Node >= 11:",
	}
	old := []string{"Node 10:", "In Node 10, the output is:", "在 Node 10 中输出：", "Until Node 11:", "Up to Node.js v10.24.1:", "In Node < 11:", "Node 10 and earlier:", "Node 0.12:", "Node 11 之前："}
	either := []string{
		"Older versions of Node print:", "Node 11 changed this. Before that it printed:", "It used to print:", "旧版本的输出：", "Node V8 prints:",
		"Node 12 and earlier:", "Node 10 to 22:", "Node 8/10:", "Output from Node 10:", "Run `node 10`:", "Node 10 is gone, and later ones print:",
		"Compared to Node 10, this prints:", "Node 10 batches callbacks, Node 22 prints:", "Node 10及更高版本：",
	}
	expectAfter(t, batched, today, "right", append(current, either...)...)
	expectAfter(t, batched, node10, "right", append(old, either...)...)
	expectAfter(t, batched, node10, "node10-only", current...)
	expectAfter(t, batched, today, "wrong", old...)
	expectAfter(t, batched, "$ node 10.js\n"+today, "right", "")
}

func TestAsides(t *testing.T) {
	expectAfter(t, steady, "1\n2\n3\n", "",
		"It doesn't print this:", "It won’t log:", "It _never_ prints:", "它不会输出：",
		"If JavaScript ran everything top to bottom, we would see:", "Without the timer it prints:", "With a polyfill, it prints:",
		"At first glance, it looks like the output should be:", "A common answer is:", "你可能觉得输出是：",
		"Swap `setTimeout` for `queueMicrotask` and you get:", "Inline the callback and you get:", "Changing the delay gives:",
		"Awaiting the timer gives:", "Now remove the timer. The output is:", "Another program prints:",
		"Put these lines in the order they print:", "Is it this?", "Does it print this?", "The queue holds:", "Older browsers print:",
	)
	expectAfter(t, steady, "$ node a.js\n1\n2\n3\n", "", "You might expect:")
	expectVerdicts(t, []verdictTest{
		{steady + "// Expected: 1, 2, 3\n// Actual: 1, 3, 2", "right"},
		{steady + "// Actual: 3, 2, 1\n\n// Expected: 1, 2, 3", "wrong"},
		{steady + "// Expected: 1, 2, 3\n// Actually the timer comes last.", ""},
		{steady + "// Expected: 1, 2, 3", "wrong"},
		{steady + "// If timers ran at once,\n// the output is: 1, 2, 3", ""},
		{steady + "// Timers don't block\n// Output: 1, 2, 3", "wrong"},
		{fenced("js", steady) + "Expected:\n" + fenced("", "1\n2\n3\n") + "Actual:\n" + fenced("", "1\n3\n2\n"), "right"},
	})
}

func TestAssertions(t *testing.T) {
	expectAfter(t, steady, "1\n2\n3\n", "wrong",
		"As you might expect, it prints:", "As you'd guess, the output is:", "As expected, we get:", "If you run this code, you get:",
		"Run it and you will see:", "Running the code gives:", "The output looks like this:", "You should see:", "What does it print?",
		"Most people get this wrong. The correct output is:", "The callback is added to a queue, so it prints:", "The order never changes:",
		"Using Node, it prints:", "**Output:**", "运行结果如下：",
	)
}

func TestAdmittedRaces(t *testing.T) {
	const output = "timeout\nimmediate\n"
	expectAfter(t, racing, output, "race",
		"The order does **not** vary:", "The order never varies:", "There is no race, so it prints:", "The order isn't random:",
		"Timers usually wait. This order doesn't vary:", "顺序不是随机的：",
	)
	expectAfter(t, racing, output, "right", "The order *may* differ:", "The order is **not** guaranteed:", "It doesn't always print:")
}

// The figures in docs/testing.md are those that this test holds.
func TestErrorRateOfStance(t *testing.T) {
	table, err := os.ReadFile("testdata/stance.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") || line == "\n" {
			continue
		}
		fields := strings.Split(strings.TrimSpace(line), " | ")
		stance, isMisread := strings.CutPrefix(fields[0], "!")
		post := fenced("js", named) + "\n" + fields[1] + "\n\n" + fenced("", "script\ntimer\npromise\n") + "\n" + fields[2] + "\n"
		if fails := verdictsOf(judgeText(t, post)) == "wrong"; (fails != (stance == "asserts")) != isMisread {
			t.Errorf("fails is %v for %s", fails, line)
		}
	}
}
