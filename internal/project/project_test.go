package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/document"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// unpack writes an archive into a new folder. A file that holds "-> target" is a link.
func unpack(t *testing.T, name string) string {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range archive.Files {
		name := filepath.Join(folder, file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(string(file.Data), "-> "); isLink {
			if err := os.Symlink(strings.TrimSpace(target), name); err != nil {
				t.Skip("links cannot be made here:", err)
			}
		} else if err := os.WriteFile(name, file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	top, _ := document.AbsolutePath(folder)
	return top
}

func TestResolve(t *testing.T) {
	top := unpack(t, "testdata/resolve.txtar")
	names := map[project.Outcome]string{
		project.Asset: "asset ", project.Emptied: "emptied", project.NotFound: "missing ", project.IsFolder: "folder ",
		project.NotInstalled: "uninstalled ", project.NotExported: "unexported ", project.Unavailable: "unavailable ",
	}
	for _, test := range []struct{ how, importer, specifier, want string }{
		{"import", "plain/main.js", "./a.js", "plain/a.js"},
		{"import", "plain/main.js", "./a%2Ejs?v=1#x", "plain/a.js?v=1#x"},
		{"import", "plain/main.js", "./a", "missing plain/a"},
		{"import", "plain/main.js", "./lib", "folder plain/lib"},
		{"import", "plain/main.js", "./a.css", "missing plain/a.css"},
		{"require", "plain/main.js", "./a", "plain/a.js"},
		{"require", "plain/main.js", "./lib", "plain/lib.js"},
		{"require", "plain/main.js", "./lib/", "plain/lib/index.js"},
		{"require", "plain/lib/index.js", ".", "plain/lib/index.js"},
		{"require", "plain/main.js", "./typed", "missing plain/typed"},
		{"require", "plain/main.js", "../../outside.js", "unavailable " + filepath.ToSlash(filepath.Dir(top)) + "/outside.js"},
		{"require", "plain/main.js", "#own", "plain/a.js"},
		{"require", "plain/main.js", "#loop", "unexported plain/package.json"},
		{"require", "plain/main.js", "plain/self", "plain/a.js"},
		{"require", "plain/main.js", "@s/nothing/x", "uninstalled @s/nothing"},
		{"browser", "plain/main.js", "./a", "plain/a.js"},
		{"browser", "plain/main.js", "./a.css", "asset plain/a.css"},

		{"require", "plain/main.js", "dual", "node_modules/dual/r.js"},
		{"import", "plain/main.js", "dual", "node_modules/dual/i.js"},
		{"browser", "plain/main.js", "dual", "node_modules/dual/b.js"},
		{"import", "plain/main.js", "dual/x/r", "node_modules/dual/r.js"},
		{"import", "plain/main.js", "dual/x/private/r", "unexported node_modules/dual/package.json"},
		{"browser", "plain/main.js", "dual/css", "asset node_modules/dual/a.css"},
		{"import", "plain/main.js", "old", "node_modules/old/main.js"},
		{"browser", "plain/main.js", "old", "node_modules/old/page.js"},
		{"browser", "node_modules/old/page.js", "fs", "emptied"},
		{"import", "plain/main.js", "old/page", "missing node_modules/old/page"},
		{"import", "app/src/main.ts", "old/page", "node_modules/old/page.js"},
		{"require", "plain/main.js", "linked", "node_modules/.pnpm/linked@1/node_modules/linked/index.js"},
		{"require", "node_modules/linked/index.js", "inner", "node_modules/.pnpm/linked@1/node_modules/inner/index.js"},
		{"import", "app/src/main.ts", "@s/sibling", "sibling/src/index.ts"},

		{"import", "app/src/main.ts", "./a", "app/src/a.ts"},
		{"import", "app/src/main.ts", "./a.js", "app/src/a.ts"},
		{"import", "app/src/main.ts", "./user.service", "app/src/user.service.ts"},
		{"import", "app/src/main.ts", "./views", "app/src/views/index.tsx"},
		{"import", "app/src/main.ts", "@/views", "app/src/views/index.tsx"},
		{"import", "app/src/main.ts", "@/deep/a", "app/src/a.ts"},
		{"import", "app/src/main.ts", "src/a", "app/src/a.ts"},
		{"import", "app/src/plain.js", "@/a.ts", "app/src/a.ts"},
		{"import", "app/src/main.ts", "./theme.css", "app/src/theme.css.ts"},
		{"import", "app/src/main.ts", "./a.ts?raw", "asset app/src/a.ts?raw"},
		{"import", "app/src/main.ts", "nothing/dist/all.css", "asset nothing/dist/all.css"},
		{"import", "app/vite.config.ts", "@/a", "uninstalled @/a"},
		{"import", "kit/src/routes/page.js", "$lib/api", "kit/src/lib/api.js"},
	} {
		found := project.New(project.Root{Path: top}).Resolve(project.Query{
			Specifier: test.specifier, Importer: top + "/" + test.importer, IsRequire: test.how == "require", ForBrowser: test.how == "browser",
		})
		if got := names[found.Outcome] + strings.TrimPrefix(found.Path, top+"/") + found.Suffix; got != test.want {
			t.Errorf("%s %q in %s: got %s, want %s", test.how, test.specifier, test.importer, got, test.want)
		}
	}
}

func TestCompilerOf(t *testing.T) {
	top := unpack(t, "testdata/settings.txtar")
	for file, want := range map[string]project.Compiler{
		"none/a.ts":    {},
		"nest/a.js":    {},
		"nest/a.ts":    {IsConfigured: true, ElidesImports: true, ToCommonJS: true, RequiresOnImport: true, LegacyDecorators: true, AssignsFields: true, AlwaysStrict: true},
		"nest/a.mts":   {IsConfigured: true, ElidesImports: true, LegacyDecorators: true, AssignsFields: true, AlwaysStrict: true},
		"next/a.ts":    {IsConfigured: true, ElidesImports: true, ToCommonJS: true, WrapsCommonJS: true},
		"broken/a.ts":  {IsConfigured: true, ElidesImports: true, ToCommonJS: true, RequiresOnImport: true, AssignsFields: true, LowersAsyncIteration: true},
		"web/src/a.ts": {IsConfigured: true, JSXRuntime: "preact"},
		"web/tool.ts":  {IsConfigured: true, ElidesImports: true, JSXFactory: "h"},
		"react/a.js":   {JSXRuntime: "react"},
	} {
		language := trace.TypeScript
		if strings.HasSuffix(file, ".js") {
			language = trace.JavaScript
		}
		if got := project.New(project.Root{Path: top}).CompilerOf(top+"/"+file, language); got != want {
			t.Errorf("%s\n got: %+v\nwant: %+v", file, got, want)
		}
	}
}

func TestSettingsApplyFromAboveTheRootAndStayUnreadable(t *testing.T) {
	top := unpack(t, "testdata/settings.txtar")
	file := top + "/web/src/a.ts"
	root := project.FindRoot(file, top+"/web/src")
	if settings := project.New(root); settings.KindOf(file) != trace.ESModule || settings.CompilerOf(file, trace.TypeScript).JSXRuntime != "preact" {
		t.Errorf("got %q and %+v", settings.KindOf(file), settings.CompilerOf(file, trace.TypeScript))
	}
	if _, err := root.ReadFile(top + "/web/package.json"); !errors.Is(err, trace.ErrUnavailable) {
		t.Errorf("a program that reads package.json gets %v", err)
	}
}
