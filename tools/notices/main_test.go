package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func npmPackage(t *testing.T, name string, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	files = append(files, "package.json", `{"name": "`+name+`", "version": "1.0.0"}`)
	for index := 0; index < len(files); index += 2 {
		if err := os.WriteFile(filepath.Join(folder, files[index]), []byte(files[index+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestTheArchivesGetTheLicencesOfEveryPlatform(t *testing.T) {
	configuration, err := os.ReadFile("../../.goreleaser.yaml")
	if err != nil {
		t.Fatal(err)
	}
	setting := func(pattern string) string {
		found := regexp.MustCompile(pattern).FindSubmatch(configuration)
		if found == nil {
			t.Fatalf("nothing in the configuration matches %s", pattern)
		}
		return string(found[1])
	}
	setting(`files: \[.*(` + regexp.QuoteMeta(setting(`tools/notices -o (\S+)`)) + `)`)
	platforms := setting(`tools/notices .*-for (\S+)`)
	for system := range strings.SplitSeq(setting(`goos: \[(.*)\]`), ", ") {
		for architecture := range strings.SplitSeq(setting(`goarch: \[(.*)\]`), ", ") {
			if !strings.Contains(platforms, system+"/"+architecture) {
				t.Errorf("%s/%s is built, but its licences are not collected", system, architecture)
			}
		}
	}

	text, err := notices("loop-lsp/cmd/loop-lsp", strings.Split(platforms, ","), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{
		"Go " + strings.TrimPrefix(runtime.Version(), "go") + ": LICENSE", "The Go Authors",
		`github.com/evanw/esbuild v\S+: LICENSE.md`, "Evan Wallace",
		`github.com/dop251/goja v\S+: ftoa/internal/fast/LICENSE_V8`, "the V8 project authors",
	} {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("the notices lack %s", pattern)
		}
	}
	// The first is only a tool's, and the second lies beside code that is not linked.
	for _, stranger := range []string{"golang.org/x/tools", "d3flamegraph"} {
		if strings.Contains(text, stranger) {
			t.Errorf("the notices name %s", stranger)
		}
	}
}

func TestALicenceStandsOnceUnderAllItsHolders(t *testing.T) {
	text, err := notices("", nil, []string{
		npmPackage(t, "two", "License.txt", "Shared terms.\r\n", "license-checker.js", "code"),
		npmPackage(t, "@scope/one", "LICENSE", "Shared terms.\n", "NOTICE", "A notice."),
	})
	if err != nil || !strings.Contains(text, "@scope/one 1.0.0: LICENSE\ntwo 1.0.0: License.txt\n") ||
		strings.Count(text, "Shared terms.") != 1 || !strings.Contains(text, "A notice.") || strings.Contains(text, "code") {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestAPartWithNoLicenceStopsTheBuild(t *testing.T) {
	if _, err := notices("", nil, []string{npmPackage(t, "bare")}); err == nil || err.Error() != "bare 1.0.0 has no licence file" {
		t.Errorf("got %v", err)
	}
}
