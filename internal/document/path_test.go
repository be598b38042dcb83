package document

import (
	"path/filepath"
	"testing"
)

func TestURIs(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///home/a.js":                     "/home/a.js",
		"file:/home/a.js":                       "/home/a.js",
		"file://localhost/home/a.js":            "/home/a.js",
		"file:///my%20files/a+b%20%231%3F.js":   "/my files/a+b #1?.js",
		"file:///%E4%BA%8B%E4%BB%B6/100%25.js":  "/事件/100%.js",
		"file:///事件/循环.js":                      "/事件/循环.js",
		"file:///c%3A/Users/%F0%9F%98%80/a.js":  "/C:/Users/😀/a.js",
		"file:///C:/Program%20Files/x/../a.mjs": "/C:/Program Files/a.mjs",
		"untitled:Untitled-1":                   "",
		"git:/home/a.js?ref":                    "",
		"file:a.js":                             "",
		"":                                      "",
	} {
		got, isFile := PathOfURI(uri)
		if got != want || isFile != (want != "") {
			t.Errorf("%s has the path %q, want %q", uri, got, want)
		}
		if back, _ := PathOfURI(URIOfPath(want)); isFile && back != want {
			t.Errorf("%s has the URI %s, whose path is %s", want, URIOfPath(want), back)
		}
	}
}

func TestSystemPathUndoesAbsolutePath(t *testing.T) {
	name := filepath.Join(t.TempDir(), "事件 循环.js")
	if path, err := AbsolutePath(name); err != nil || path[0] != '/' || SystemPath(path) != name {
		t.Errorf("%s has the path %s, %v", name, path, err)
	}
}
