package sim_test

import (
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// paths writes the distinct outputs of a call of `f`: races after " | ", other paths after " / ".
func paths(t *testing.T, name, source string) string {
	t.Helper()
	_, result := survey(t, name, source, trace.Survey{Models: []trace.Model{model.Node}, Call: "f"})
	if len(result.Functions) != 1 || len(result.Functions[0].Paths) == 0 {
		t.Fatalf("f is not found among %v", result.Functions)
	}
	if ending := result.Functions[0].Unfinished; ending.End != "" {
		t.Fatalf("f does not end: %s", message.Plain(ending.Reason))
	}
	var written []string
	for _, path := range result.Functions[0].Paths {
		var orders []string
		for _, order := range path.Results[0].Orders {
			if printed := strings.Join(simtest.Printed(order), " "); !order.Rare && !slices.Contains(orders, printed) {
				orders = append(orders, printed)
			}
		}
		if joined := strings.Join(orders, " | "); joined != "" && !slices.Contains(written, joined) {
			written = append(written, joined)
		}
	}
	return strings.Join(written, " / ")
}

func TestFunctionsSurviveUnknowns(t *testing.T) {
	for body, want := range map[string]string{
		"const { a: { b }, ...rest } = x; const [c, , d] = y; log(b, rest.z, c, d)":                                 "‹x.a.b› ‹x.z› ‹c› ‹d›",
		"const all = { k: 1, ...x }; log(all.k, all.other.deep, [...y].length)":                                     "1 ‹x.other.deep› 2",
		"log(`id ${x.id}!`, 'a' + x, x * 2, -x)":                                                                    "id ‹x.id›! a‹x› ‹x * 2› ‹-x›",
		"switch (x) { case 1: log('one'); break; case 2: log('two'); break; default: log('other') }":                "one / two / other",
		"log(x?.a?.b(1)?.c ?? 'none')":                                                                              "‹x.a.b().c›",
		"log(JSON.parse(x).a, JSON.stringify({ x }), Number(x), Math.max(x, 1))":                                    "‹JSON.parse(x).a› ‹JSON.stringify(…)› ‹Number(x)› ‹Math.max(x, 1)›",
		"class A extends x { constructor() { super(); this.n = 1 } } log(new A().n, new x().m)":                     "1 ‹new x().m›",
		"log(new URL(x).host, new Date(x).getTime(), new Map([[x, 1]]).get(x))":                                     "‹new URL().host› ‹Date(x).getTime()› 1",
		"for (const key in x) log('key'); for (const [k, v] of Object.entries(y)) log('pair')":                      "key key pair pair",
		"while (x.more()) log('turn'); log('end')":                                                                  "turn turn end",
		"for (let i = 0; i < x.length; i++) log(i)":                                                                 "0 1",
		"for await (const chunk of x) log('chunk')":                                                                 "chunk chunk",
		"if (x) log('a'); if (!x) log('b'); if (x) log('c')":                                                        "a c / b",
		"if (x === 'a') log('a'); if (x === 'b') log('b')":                                                          "a / b",
		"if (x.length === 0) log('empty'); else x.forEach(() => log('item'))":                                       "item item / empty",
		"if (x > 5) log('big'); if (x < 3) log('small')":                                                            "big / small",
		"if (typeof x === 'string') log('text'); if (Array.isArray(y)) log('list')":                                 "text list / list / text",
		"log(x.map((item) => 1).concat(2).join())":                                                                  "1,1,2",
		"const dig = (list) => dig([list[0]]); dig([x]); log('dug')":                                                "dug",
		"await new Promise(async (resolve) => { await x(); y.draw((blob) => resolve(blob)) }); log('drawn')":        "drawn",
		"log(require.resolve(x))":                                                                                   "‹require.resolve()›",
		"log(x.map(() => 1).uniq().size)":                                                                           "‹x.map().uniq().size›",
		"await x.json(); await y().then(() => x.json()).catch(() => log('caught')); setImmediate(() => log('end'))": "end / caught end",
		"const s3 = x(); [s3].forEach((y) => log(s3, y.get().id))":                                                  "‹s3› ‹y.get().id›",
		"const walk = (node) => node.children.forEach(walk); walk(x); log('walked')":                                "walked",
		"try { await x(); log('ok') } catch (error) { log(error.code) } finally { log('end') }":                     "ok end / ‹error.code› end",
		"x().then(() => log('a')); Promise.resolve().then(() => log('b')); log('c')":                                "c b a | c a b / c b",
		"x().then(() => log('a')); setTimeout(() => log('b'), 100)":                                                 "a b | b a / b",
		"x((error) => log('called')); process.nextTick(() => log('tick'))":                                          "tick called",
		"setTimeout(() => log('a'), x); setTimeout(() => log('b'), 10)":                                             "a b | b a",
		"const { a } = await (await fetch(x)).json(); log(a)":                                                       "‹await fetch().json().a›",
		"await new Promise((resolve) => x.on('end', resolve)); log('ended')":                                        "ended",
		"const [a, b] = await Promise.all([x(), y()]); log('both')":                                                 "both",
		"x.count++; x.count += 1; delete x.a; log(x.a)":                                                             "undefined",
		"log(<p id={x}>{y}</p> ? 'element' : 'none')":                                                               "element",
		"setInterval(() => log('beat'), 5)":                                                                         "beat beat",
	} {
		t.Run(body, func(t *testing.T) {
			source := "export async function f(x, y) { " + strings.ReplaceAll(body, "log(", "console.log(") + " }"
			if got := paths(t, "main.jsx", source); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestFunctionsAreFound(t *testing.T) {
	for _, test := range []struct{ file, source, want string }{
		{"a.cjs", "exports.one = () => {}; module.exports.api = { two() {} }; function three() {}", "one api.two three"},
		{"a.ts", "import { Get } from 'x'; export class A { constructor(private b: B) {} @Get() one() {} static two() {} three = () => {} }", "A.one A.two A.three"},
		{"a.js", "export function A() {} A.prototype.one = function () {}", "A A.one"},
		{"a.js", "export const make = (db) => ({ async one() {} })", "make make.one"},
		{"a.js", "import app from 'x'; app.get('/', wrap(async (request) => {})); app.on('close', () => {})", "wrap onclose"},
		{"a.js", "describe('a', () => { it('b', () => {}) })", "describe it"},
		{"a.js", "import db from 'x'; const client = await db.connect(); export const one = () => client.ask()", "one"},
		{"a.jsx", "export default function Page() { useEffect(() => () => {}); return <a onClick={() => {}} /> }", "Page useEffect cleanup onClick"},
	} {
		_, result := survey(t, test.file, test.source, trace.Survey{})
		var names []string
		for _, function := range result.Functions {
			names = append(names, function.Name)
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.source, got, test.want)
		}
	}
}

func TestAnEndlessFunctionCostsTheOthersNothing(t *testing.T) {
	_, result := survey(t, "a.js", "export function a() { for (;;) console.log(1) }\nexport function b() { console.log(2) }", trace.Survey{})
	endless, other := result.Functions[0], result.Functions[1]
	if endless.Unfinished.End != trace.Limit || simtest.Summary(other.Paths[0].Results[0]) != "2" {
		t.Errorf("got %v and %v", endless.Unfinished, other.Paths)
	}
}
