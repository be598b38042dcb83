package sarif

import (
	"os"
	"strings"
	"testing"

	"loop-lsp/internal/trace"
)

// The file validates against the standard's schema. Validate it again after a change, by the address in its $schema.
func TestEveryPartOfALog(t *testing.T) {
	at := func(line int, message string) Location {
		return Location{File: "./文章/a b#1.md", Start: trace.Position{Line: line, Column: 4}, End: trace.Position{Line: line, Column: 9}, Message: message}
	}
	log := Log{
		Version: "1.2.3",
		Rules:   []Rule{{ID: "race", Summary: "A race."}, {ID: "wrong", Summary: "A wrong claim.", Help: "Fix it."}},
		Results: []Result{
			{Rule: "wrong", Level: Error, Message: "It prints [a](b), <b>.", Location: at(3, ""), Related: []Location{at(1, "Here."), at(1, "Here.")}},
			{Rule: "race", Level: Note, Message: "Either.", Location: Location{File: "a:b.js", Start: trace.Position{Line: 2}}, Flow: []Location{at(1, "First."), at(2, "Then.")}},
		},
		Notices: []Notice{{Level: Error, Message: "It cannot be read.", Location: Location{File: "missing.js"}}, {Level: Note, Message: "Nowhere."}},
	}
	var got strings.Builder
	if err := log.Write(&got); err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile("testdata/full.sarif")
	if got.String() != string(want) {
		t.Errorf("%v\n%s", err, &got)
	}
}

func TestACleanRunHasAnEmptyListOfResults(t *testing.T) {
	var got strings.Builder
	if err := (Log{}).Write(&got); err != nil || !strings.Contains(got.String(), `"results": []`) || !strings.Contains(got.String(), `"executionSuccessful": true`) {
		t.Errorf("%v\n%s", err, &got)
	}
}
