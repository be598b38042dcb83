package editors

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// wantTranslated checks that a file of translations has exactly the keys that some sources use.
func wantTranslated(t *testing.T, name string, use *regexp.Regexp, sources ...string) map[string]string {
	t.Helper()
	words := decode[map[string]string](t, readFile(t, name))
	unused := maps.Clone(words)
	for _, source := range sources {
		for _, match := range use.FindAllStringSubmatch(readFile(t, source), -1) {
			if delete(unused, match[1]); words[match[1]] == "" {
				t.Errorf("%s lacks %q, which %s uses", name, match[1], source)
			}
		}
	}
	for key := range unused {
		t.Errorf("nothing uses %q of %s", key, name)
	}
	return words
}

func TestTheManifestIsTranslated(t *testing.T) {
	for _, name := range []string{"vscode/package.nls.json", "vscode/package.nls.zh-cn.json"} {
		wantTranslated(t, name, regexp.MustCompile(`"%(.+?)%"`), "vscode/package.json")
	}
	for _, words := range regexp.MustCompile(`"(?:title|\w*[dD]escription)": "[^%].* .*"`).FindAllString(readFile(t, "vscode/package.json"), -1) {
		t.Errorf("%s belongs in package.nls.json and package.nls.zh-cn.json", words)
	}
}

func TestTheExtensionsSentencesAreTranslated(t *testing.T) {
	sources, err := filepath.Glob("vscode/*/*.ts")
	check(t, err)
	placeholders := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(text, -1)))
	}
	for english, chinese := range wantTranslated(t, "vscode/l10n/bundle.l10n.zh-cn.json", regexp.MustCompile(`l10n\.t\(\s*'(.+?)'`), sources...) {
		if !slices.Equal(placeholders(english), placeholders(chinese)) {
			t.Errorf("%q and %q have different placeholders", english, chinese)
		}
	}
}
