package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// makeTree writes files into a new folder, and returns its path.
func makeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	path, err := document.AbsolutePath(folder)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRootReadFile(t *testing.T) {
	top := makeTree(t, map[string]string{
		"outside.txt": "outside", "root-sibling/a.txt": "outside",
		"root/a.txt": "disk", "root/open.js": "disk", "root/sub/b.txt": "b", "root/large": strings.Repeat("x", MaxFileBytes+1),
	})
	root := Root{Path: top + "/root", Buffers: map[string]string{
		top + "/root/open.js": "buffer", top + "/root/new.js": "never saved", top + "/outside.txt": "buffer",
	}}
	for name, want := range map[string]any{
		"/root/a.txt":          "disk",
		"/root/sub/../a.txt":   "disk",
		"/root/open.js":        "buffer",
		"/root/sub/../open.js": "buffer",
		"/root/new.js":         "never saved",
		"/root/missing":        fs.ErrNotExist,
		"/root/sub":            trace.ErrIsDirectory,
		"/root/large":          trace.ErrUnavailable,
		"/outside.txt":         trace.ErrUnavailable,
		"/missing-outside":     trace.ErrUnavailable,
		"/root/../outside.txt": trace.ErrUnavailable,
		"/root-sibling/a.txt":  trace.ErrUnavailable,
	} {
		content, err := root.ReadFile(top + name)
		if failure, fails := want.(error); fails && !errors.Is(err, failure) || !fails && (err != nil || string(content) != want) {
			t.Errorf("%s: got %.20q, %v, want %v", name, content, err, want)
		}
	}
	if _, err := (Root{Buffers: root.Buffers}).ReadFile(top + "/root/open.js"); !errors.Is(err, trace.ErrUnavailable) {
		t.Errorf("no root at all gives %v", err)
	}
}

func TestRootListsBuffersWithTheDisk(t *testing.T) {
	top := makeTree(t, map[string]string{"b.js": "disk", "c.js": "disk", "d/e.js": ""})
	root := Root{Path: top, Buffers: map[string]string{top + "/a.js": "1", top + "/c.js": "12", top + "/d/f.js": ""}}
	listing, err := root.ReadDirectory(top)
	want := []trace.FileInfo{{Name: "a.js", Size: 1}, {Name: "b.js", Size: 4}, {Name: "c.js", Size: 2}}
	if err != nil || len(listing) != 4 || !reflect.DeepEqual(listing[:3], want) || !listing[3].IsDirectory {
		t.Errorf("got %v, %v", listing, err)
	}
	if info, err := root.Stat(top + "/c.js"); err != nil || info != want[2] {
		t.Errorf("got %v, %v", info, err)
	}
	if _, err := root.ReadDirectory(top + "/b.js"); !errors.Is(err, trace.ErrNotDirectory) {
		t.Errorf("listing a file gives %v", err)
	}
}

func TestFindRoot(t *testing.T) {
	top := makeTree(t, map[string]string{"repo/.git/HEAD": "", "repo/package/package.json": "{}", "lone/package.json": "{}", "typed/tsconfig.json": "{}",
		"copy/package.json": `{"workspaces": ["packages/*"]}`, "copy/packages/one/package.json": "{}", "home/.git/HEAD": ""})
	t.Setenv("HOME", document.SystemPath(top+"/home"))
	t.Setenv("USERPROFILE", document.SystemPath(top+"/home"))
	for _, test := range []struct {
		file    string
		folders []string
		want    string
	}{
		{"/repo/a/b.js", nil, "/repo"},
		{"/repo/package/src/a.js", nil, "/repo"},
		{"/repo/package/src/a.js", []string{top + "/repo/package/src"}, "/repo"},
		{"/lone/src/a.js", nil, "/lone"},
		{"/lone/src/a.js", []string{top + "/lone/src"}, "/lone/src"},
		{"/typed/src/a.ts", nil, "/typed"},
		{"/copy/packages/one/a.js", nil, "/copy"},
		{"/home/notes/a.js", nil, "/home/notes"},
		{"/repo/package/src/a.js", []string{top + "/repo/package/src", top + "/repo"}, "/repo"},
		{"/repo/a.js", []string{top + "/rep"}, "/repo"},
	} {
		if got := FindRoot(top+test.file, test.folders...).Path; got != top+test.want {
			t.Errorf("%s in %v: got %s, want %s", test.file, test.folders, got, test.want)
		}
	}
}
