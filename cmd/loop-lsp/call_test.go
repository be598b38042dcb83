package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/render"
)

const shop = `import { app, db } from 'services';
console.log('loaded');
export class Cart {
  async pay(card) {
    if (!card) return console.log('no card');
    console.log('paying');
    await db.charge(card);
    console.log('paid');
  }
}
app.get('/', () => console.log('route'));
`

func TestCallGivesTheOrdersOfEveryPath(t *testing.T) {
	inFolder(t, "shop.mjs", shop)
	code, stdout, stderr := invoke("", "run --call Cart.pay --json --model node shop.mjs")
	var record render.Record
	if err := json.Unmarshal([]byte(stdout), &record); code != exitSuccess || err != nil {
		t.Fatalf("exit %d, %v: %s", code, err, stderr)
	}
	var got []string
	for _, order := range record.Models[0].Orders {
		var texts []string
		for _, log := range order.Logs {
			texts = append(texts, log.Text)
		}
		got = append(got, fmt.Sprint(texts, " ", order.When))
	}
	want := []string{
		"[paying paid] card is truthy (line 5)",
		"[no card] card is falsy (line 5)",
		"[paying] card is truthy (line 5), and db.charge fails (line 7)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallFindsAFunctionOrListsThem(t *testing.T) {
	inFolder(t, "shop.mjs", shop, "Shop.vue", "<template></template>\n<script>\n"+shop+"</script>\n", "plain.js", "let a;\n", "broken.js", "function (\n")
	for _, test := range []struct {
		commandLine string
		code        int
		want        string
	}{
		{"run --call 11 shop.mjs", exitSuccess, `log #1 "route"`},
		{"run --call 13 Shop.vue", exitSuccess, `L13  log #1 "route"`},
		{"run shop.mjs", exitSuccess, "pass --call with Cart.pay or 11 (given to app.get)."},
		{"run --call refund shop.mjs", exitFailure, `no function "refund" can be called; --call takes Cart.pay or 11`},
		{"run --call a plain.js", exitFailure, "there is no function here"},
		{"run --call a broken.js", exitFailure, "syntax error"},
		{"timeline --call Cart.pay -o - shop.mjs", exitSuccess, "paying"},
	} {
		if code, stdout, stderr := invoke("", test.commandLine); code != test.code || !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("%s: exit %d with %.400q, want %d with %q", test.commandLine, code, stdout+stderr, test.code, test.want)
		}
	}
}
