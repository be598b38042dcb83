// Package editors tests loop-lsp the way people install and use it: in real editors.
package editors

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	check(t, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func decode[Value any](t *testing.T, text string) (value Value) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

type manifest struct {
	Contributes struct {
		Commands      []struct{ Command, Title string }
		Configuration struct {
			Properties map[string]struct {
				Default any
				Enum    []string
				Items   struct{ Enum []trace.Model }
			}
		}
	}
}

// defaults returns every setting by its dotted name: the server's, and the extension's own.
func defaults(t *testing.T) map[string]any {
	encoded, err := json.Marshal(settings.Default())
	check(t, err)
	flat := map[string]any{"serverPath": ""}
	var flatten func(prefix string, object map[string]any)
	flatten = func(prefix string, object map[string]any) {
		for name, value := range object {
			if inner, isObject := value.(map[string]any); isObject {
				flatten(prefix+name+".", inner)
			} else {
				flat[prefix+name] = value
			}
		}
	}
	flatten("", decode[map[string]any](t, string(encoded)))
	return flat
}

func wantDefaults(t *testing.T, got map[string]any) {
	t.Helper()
	want := defaults(t)
	names := maps.Clone(want)
	maps.Copy(names, got)
	for name := range names {
		if !reflect.DeepEqual(got[name], want[name]) {
			t.Errorf("%s has the default %v here and %v in settings.Default", name, got[name], want[name])
		}
	}
}

func TestTheSettingsPageMatchesTheServer(t *testing.T) {
	documented := map[string]any{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| `(.+?)` \\| \\w").FindAllStringSubmatch(readFile(t, "../docs/settings.md"), -1) {
		documented[row[1]] = decode[any](t, row[2])
	}
	wantDefaults(t, documented)
}

func TestTheManifestMatchesTheServer(t *testing.T) {
	properties := decode[manifest](t, readFile(t, "vscode/package.json")).Contributes.Configuration.Properties
	declared := map[string]any{}
	for name, property := range properties {
		declared[strings.TrimPrefix(name, settings.Section+".")] = property.Default
	}
	wantDefaults(t, declared)

	if offered := properties["loopLsp.models"].Items.Enum; !slices.Equal(offered, model.All()) {
		t.Errorf("the manifest offers the models %v, want %v", offered, model.All())
	}
	for _, kind := range properties["loopLsp.moduleKind"].Enum {
		if _, err := settings.Default().With([]byte(`{"moduleKind": "` + kind + `"}`)); err != nil {
			t.Error(err)
		}
	}
}

func TestTheExtensionsReadmeListsItsCommands(t *testing.T) {
	readme, words := readFile(t, "vscode/README.md"), decode[map[string]string](t, readFile(t, "vscode/package.nls.json"))
	for _, command := range decode[manifest](t, readFile(t, "vscode/package.json")).Contributes.Commands {
		command.Title = words[strings.Trim(command.Title, "%")]
		// The menu belongs to the status bar item, and is not in the palette.
		if command.Command != "loopLsp.showMenu" && !strings.Contains(readme, "| loop-lsp: "+command.Title+" |") {
			t.Errorf("the README lacks %q", command.Title)
		}
	}
}
