package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
)

func passedSites(t *testing.T, source string, wantsSites bool) (orders []string) {
	request, err := simtest.Request(simtest.Write(t, "main.js", source), model.Node)
	if err != nil {
		t.Fatal(err)
	}
	request.Sites = wantsSites
	for _, order := range simtest.Simulate(request).Orders {
		var events []string
		for _, event := range order.Events {
			events = append(events, fmt.Sprintf("%s@%d/%s", event.Kind, event.Span.Start.Line, event.Queue))
		}
		orders = append(orders, strings.Join(events, " "))
	}
	return orders
}

func TestEventsFollowTheRun(t *testing.T) {
	got := passedSites(t, `setTimeout(async () => {
		[1].forEach(() => {});
		await require('fs').promises.readFile(__filename);
		console.log('read');
	});
	(async function* () { await 0 })().next().then(
		() => {});
	console.log('end');`, true)
	want := "log@8/sync resumption@6/microtask callback@7/microtask callback@1/timer resumption@3/microtask log@4/microtask"
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrdersThatDifferOnlyInSitesAreKeptApart(t *testing.T) {
	const silentRace = "setTimeout(() => {});\nsetImmediate(() => {});"
	if got := passedSites(t, silentRace, false); !slices.Equal(got, []string{""}) {
		t.Errorf("without sites: got %q", got)
	}
	want := []string{"callback@1/timer callback@2/immediate", "callback@2/immediate callback@1/timer"}
	if got := slices.Sorted(slices.Values(passedSites(t, silentRace, true))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
