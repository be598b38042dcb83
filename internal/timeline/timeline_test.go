package timeline

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/trace"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var cache = analysis.NewCache()

// sourceOf simulates a file. A text, if there is one, stands in for the file's own.
func sourceOf(t *testing.T, name, text string) Source {
	t.Helper()
	path, err := document.AbsolutePath(name)
	check(t, err)
	if text == "" {
		text, err = document.ReadFile(name)
		check(t, err)
	}
	source := Source{Program: document.Programs(path, "", text)[0], Files: project.FindRoot(path)}
	source.Replay = func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		request := source.Program.Request(model, kind)
		request.Detail, request.Choices, request.Depth = detail, choices, trace.AllOrders
		return sim.Simulate(request, cache.Loader(source.Files), nil), nil
	}
	for _, model := range source.Program.Models(model.All()) {
		result, _ := source.Replay(model, trace.AutomaticKind, trace.Orders, nil)
		source.Results = append(source.Results, result)
	}
	return source
}

func dataOf(t *testing.T, source Source) *data {
	t.Helper()
	drawn, err := newData(source)
	check(t, err)
	return drawn
}

func TestThePageOpensWithTheModelsThatMatter(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"setTimeout(() => console.log(1)); console.log(2)", "browser"},
		{"process.nextTick(() => console.log(1))", "node"},
		{"requestAnimationFrame(() => console.log(1))", "browser"},
		{"setTimeout(() => console.log(1), 50); console.log(2); throw new Error('stop')", "browser node"},
		{"require('express')", "node"},
	} {
		drawn := dataOf(t, sourceOf(t, "a.js", test.text))
		var models []string
		for _, index := range drawn.Opening {
			models = append(models, drawn.Runs[index].Model.Name)
		}
		if got := strings.Join(models, " "); got != test.want {
			t.Errorf("%s opens with %q, want %q", test.text, got, test.want)
		}
	}
}

func TestOrdersPastTheLimitAreCounted(t *testing.T) {
	source := sourceOf(t, "a.js", "for (const n of [1, 2, 3, 4]) require('fs').stat('.', () => console.log(n))")
	request := source.Program.Request(model.Node, trace.AutomaticKind)
	request.Depth = trace.AllOrders
	source.Results = []trace.Result{sim.Simulate(request, cache.Loader(source.Files), nil)}
	runs := dataOf(t, source).Runs
	if notes := strings.Join(runs[0].Notes, " "); len(runs) != maxOrders || !strings.Contains(notes, "the first 8 of") {
		t.Errorf("%d orders are drawn, with the notes %q", len(runs), notes)
	}
}

func TestThePageHoldsImportedSourceButNoAbsolutePath(t *testing.T) {
	page, err := New(sourceOf(t, "testdata/imports.mjs", ""))
	check(t, err)
	var drawn data
	check(t, json.Unmarshal([]byte(page.Data), &drawn))
	if len(drawn.Files) != 2 || drawn.Files[1].Name != "later.mjs" || !strings.HasPrefix(drawn.Files[1].Text, "export async") {
		t.Errorf("the files are %v", drawn.Files)
	}
	if folder, _ := document.AbsolutePath("testdata"); strings.Contains(page.HTML, folder) {
		t.Errorf("the page names %s", folder)
	}
}

func TestAPathThatTheProgramPrintsIsNotShared(t *testing.T) {
	page, err := New(sourceOf(t, "testdata/a.js", "console.log(__filename); require('fs').readFileSync(__dirname + '/../none')"))
	check(t, err)
	if folder, _ := document.AbsolutePath("."); strings.Contains(page.HTML, folder) || !strings.Contains(page.Data, "/…/a.js") {
		t.Errorf("the page's data is %s", page.Data)
	}
}

func TestNorIsAPathInAURL(t *testing.T) {
	page, err := New(sourceOf(t, "/my lessons/周一/a.mjs", "console.log(import.meta.url)"))
	if check(t, err); strings.Contains(page.HTML, "lessons") || !strings.Contains(page.Data, "file:///…/a.mjs") {
		t.Errorf("the page's data is %s", page.Data)
	}
}

func TestProgramTextCannotEndTheDataElement(t *testing.T) {
	page, err := New(sourceOf(t, "testdata/markup.js", ""))
	check(t, err)
	if strings.Count(page.HTML, "</script") != 2 || strings.Contains(page.HTML, "<!--") || strings.Contains(page.HTML, "<img") {
		t.Error("the program's markup is in the page unescaped")
	}
}

func TestASyntaxErrorNamesItsLineInTheDocument(t *testing.T) {
	_, err := New(sourceOf(t, "post.md", "# Title\n\n```js\nconsole.log(1);\nconsole.log(;\n```\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "syntax error on line 5: ") {
		t.Errorf("the error is %v", err)
	}
}

// writePages draws the programs in testdata, a call and a witness, and returns the folder of their pages.
func writePages(t *testing.T) string {
	t.Helper()
	programs, err := filepath.Glob("testdata/*.*")
	check(t, err)
	sources, pages := map[string]Source{"call": callOf(t, false), "witness": callOf(t, true)}, t.TempDir()
	for _, name := range programs {
		sources[filepath.Base(name)] = sourceOf(t, name, "")
	}
	for name, edit := range map[string][2]string{
		"above":     {"console.log('start');", "setTimeout(() => console.log('new'));\nconsole.log('start');"},
		"reworded":  {"log('microtask')", "log('reworded')"},
		"throwing":  {"console.log('start');", "c\nconsole.log('start');"},
		"commented": {"  queueMicrotask", "  // queueMicrotask"},
	} {
		sources[name] = sourceOf(t, "testdata/parting.js", strings.Replace(sources["parting.js"].Program.Text, edit[0], edit[1], 1))
	}
	chinese := sources["crowded.js"]
	chinese.Language = message.Chinese
	sources["chinese"] = chinese
	for name, source := range sources {
		page, err := New(source)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(pages, name+".html"), []byte(page.HTML), 0o644))
	}
	return pages
}

func TestInRealBrowsers(t *testing.T) {
	driver, pages := realtest.NewDriver(t), writePages(t)
	t.Run("Chromium steps", func(t *testing.T) { driver.Run(t, "page.driver.mjs", pages) })
	t.Run("Chromium fits", func(t *testing.T) { driver.Run(t, "fit.driver.mjs", pages, "chromium") })
	t.Run("Firefox fits", func(t *testing.T) { driver.WithFirefox(t).Run(t, "fit.driver.mjs", pages, "firefox") })
}
