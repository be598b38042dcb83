package web

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

func TestLinksOfEveryVersionAreRead(t *testing.T) {
	realtest.NewDriver(t).Run(t, "drivers/link.driver.mjs")
}

func TestThePlaygroundCarriesItsLicences(t *testing.T) {
	realtest.ExpectLicences(t, os.DirFS(playground(t)), "github.com/dop251/goja", "@codemirror/view", "@lezer/javascript", "marked")
}

func TestThePlaygroundInChromium(t *testing.T) {
	realtest.NewDriver(t).Run(t, "drivers/playground.driver.mjs", "chromium", playground(t), strconv.FormatBool(*thorough))
}

func TestThePlaygroundInFirefox(t *testing.T) {
	realtest.NewDriver(t).WithFirefox(t).Run(t, "drivers/playground.driver.mjs", "firefox", playground(t), strconv.FormatBool(*thorough))
}

func TestVSCodeRunsTheWebExtension(t *testing.T) {
	codeServer, driver := realtest.CodeServer.Path(t), realtest.NewDriver(t)
	playground(t) // It leaves the module where the extension's build finds it.
	folder := t.TempDir()
	vsix := filepath.Join(folder, "loop-lsp-web.vsix")
	driver.Run(t, "../editors/vscode/build.mjs", "--target", "web", "--out", vsix)
	archive, err := zip.OpenReader(vsix)
	check(t, err)
	defer archive.Close()
	extension, err := fs.Sub(archive, "extension")
	check(t, err)
	realtest.ExpectLicences(t, extension, "github.com/dop251/goja", "vscode-languageclient", "path-browserify")
	check(t, os.CopyFS(filepath.Join(folder, "lessons"), os.DirFS("../editors/testdata")))
	driver.Run(t, "drivers/extension.driver.mjs", codeServer, vsix, folder)
}
