package lsp

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/fakeeditor"
)

func TestAGuessIsJudgedAgainstEveryPossibleOrder(t *testing.T) {
	const (
		classic = "setTimeout(() => console.log('timer'));\nPromise.resolve().then(() => console.log('then'));\nconsole.log('sync');"
		race    = "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));\nsetTimeout(() => console.log('a'), 500);\nsetTimeout(() => console.log('b'), 900);"
		drains  = "setTimeout(() => { console.log('a'); Promise.resolve().then(() => console.log('b')); });\nsetTimeout(() => console.log('c'));"
	)
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("main.js", "")
	for _, test := range []struct{ text, guess, want string }{
		{classic, "", "in the browser? [{timer 1} {then 2} {sync 3}]"},
		{classic, "sync then timer", "3 right: ."},
		{classic, "sync timer then", "1 right: **`then` (line 2) comes before `timer` (line 1).** "},
		{classic, "sync timer then", "microtask"},
		{classic, "timer sync then", "0 right: **`sync` (line 3) comes before `timer` (line 1).** "},
		{classic, "sync then", "each of the program's logs once"},
		{classic, "sync sync then", "each of the program's logs once"},
		{race, "", "in Node?"},
		{race, "timer immediate a b", "4 right: This is a race"},
		{race, "immediate timer a b", "4 right: This is a race"},
		{race, "timer immediate b a", "2 right: **`a` (line 3) comes before `b` (line 4).**"},
		{race, "immediate timer b a", "2 right: **`a` (line 3) comes before `b` (line 4).**"},
		{drains, "a c b", "Your order is the one that Node 10 would print."},
		{"for (const n of [3, 1, 2]) console.log(n)", "", "[{1 1} {2 1} {3 1}]"},
		{"console.log(1)", "", "this program prints 1"},
		{"console.log(1); console.log(2); for (;;) {}", "", "no whole order"},
		{"f(;", "", "until the code parses"},
	} {
		buffer.SetText(test.text)
		params := object{}
		if test.guess != "" {
			params["guess"] = strings.Fields(test.guess)
		}
		var answer quiz
		err := editor.Request("loopLsp/guess", buffer.Params(params)).Wait(&answer)
		got := fmt.Sprintf("%s %v %v", answer.Question, answer.Logs, err)
		if answer.Verdict != nil {
			got = fmt.Sprintf("%d right: %s.", answer.Verdict.Right, answer.Verdict.Explanation)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s\nguessing %q gives %s\nwant %s", test.text, test.guess, got, test.want)
		}
	}
}
