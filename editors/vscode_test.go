package editors

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

func TestVSCodeRunsThePackagedExtension(t *testing.T) {
	codeServer, driver := realtest.CodeServer.Path(t), realtest.NewDriver(t)
	folder := t.TempDir()
	vsix := filepath.Join(folder, "loop-lsp.vsix")
	driver.Run(t, "vscode/build.mjs", "--out", vsix)
	checkPackage(t, vsix)
	check(t, os.CopyFS(filepath.Join(folder, "lessons"), os.DirFS("testdata")))
	driver.Run(t, "vscode.driver.mjs", codeServer, vsix, folder)
}

// checkPackage asks the server itself which modules are in it.
func checkPackage(t *testing.T, vsix string) {
	t.Helper()
	archive, err := zip.OpenReader(vsix)
	check(t, err)
	defer archive.Close()
	extension, err := fs.Sub(archive, "extension")
	check(t, err)
	read := func(pattern string) []byte {
		names, _ := fs.Glob(extension, pattern)
		if len(names) != 1 {
			t.Fatalf("the package lacks %s", pattern)
		}
		content, err := fs.ReadFile(extension, names[0])
		check(t, err)
		return content
	}

	server, err := buildinfo.Read(bytes.NewReader(read("server/loop-lsp*")))
	check(t, err)
	// The last comes only inside the minified file of another package.
	parts := []string{"vscode-languageclient", "vscode-jsonrpc", "brace-expansion"}
	for _, module := range server.Deps {
		parts = append(parts, module.Path)
	}
	realtest.ExpectLicences(t, extension, parts...)

	for name, pattern := range map[string]string{"readme.md": `!\[.*\]\((.+)\)`, "package.json": `"image": "(.+)"`} {
		pictures := regexp.MustCompile(pattern).FindAllSubmatch(read(name), -1)
		if len(pictures) == 0 {
			t.Errorf("%s has no pictures", name)
		}
		for _, picture := range pictures {
			read(string(picture[1]))
		}
	}
}
