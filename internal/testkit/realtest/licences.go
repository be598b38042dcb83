package realtest

import (
	"io/fs"
	"regexp"
	"testing"
)

// ExpectLicences checks that a built package holds our licence, Go's, and those of the named parts.
func ExpectLicences(t testing.TB, built fs.FS, parts ...string) {
	t.Helper()
	if _, err := fs.Stat(built, "LICENSE.txt"); err != nil {
		t.Error(err)
	}
	notices, err := fs.ReadFile(built, "ThirdPartyNotices.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range append(parts, "Go") {
		if !regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(part) + ` v?\d\S*: `).Match(notices) {
			t.Errorf("the notices lack %s", part)
		}
	}
}
