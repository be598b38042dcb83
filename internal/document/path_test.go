package document

import (
	"path"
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
		"file://C:/a.js":                        "/C:/a.js",
		"file://wsl%24/Ubuntu/home/a%20b.js":    "/UNC:/wsl$/Ubuntu/home/a b.js",
		"file://wsl$/Ubuntu/home/a.js":          "/UNC:/wsl$/Ubuntu/home/a.js",
		"file://wsl.localhost/Ubuntu/a.js":      "/UNC:/wsl.localhost/Ubuntu/a.js",
		"file://SERVER/Share/x/../a.js":         "/UNC:/server/Share/a.js",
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

func TestTheFormsOfWindows(t *testing.T) {
	for _, test := range []struct{ uri, system, long string }{
		{"file:///c%3A/Users/a.js", `C:\Users\a.js`, `\\?\c:\Users\a.js`},
		{"file:////c:/", `C:\`, `\\?\C:\`},
		{"file://wsl%24/Ubuntu/home/a.js", `\\wsl$\Ubuntu\home\a.js`, `\\?\UNC\wsl$\Ubuntu\home\a.js`},
		{"file:////server/share/a.js", `\\server\share\a.js`, `\\?\UNC\SERVER\share\a.js`},
		{"file://///server/share/a.js", `\\server\share\a.js`, `//server/share/a.js`},
	} {
		filePath, _ := pathOfURI(test.uri, true)
		// The simulator joins and cleans paths as it follows imports.
		if got := toSystem(path.Join(filePath, "x", ".."), true); got != test.system {
			t.Errorf("%s names %s, want %s", test.uri, got, test.system)
		}
		for _, name := range []string{test.system, test.long} {
			if got := fromSystem(name, true); got != filePath {
				t.Errorf("%s has the path %s, and %s has %s", name, got, test.uri, filePath)
			}
		}
	}
	if filePath, _ := pathOfURI("file:////home/a.js", false); filePath != "/home/a.js" {
		t.Errorf("elsewhere, more slashes give %s", filePath)
	}
}

func TestSystemPathUndoesAbsolutePath(t *testing.T) {
	name := filepath.Join(t.TempDir(), "事件 循环.js")
	if path, err := AbsolutePath(name); err != nil || path[0] != '/' || SystemPath(path) != name {
		t.Errorf("%s has the path %s, %v", name, path, err)
	}
}
