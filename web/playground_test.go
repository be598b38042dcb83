package web

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

func TestLinksOfEveryVersionAreRead(t *testing.T) {
	realtest.NewDriver(t).Run(t, "drivers/link.driver.mjs")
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
	check(t, os.CopyFS(filepath.Join(folder, "lessons"), os.DirFS("../editors/testdata")))
	driver.Run(t, "drivers/extension.driver.mjs", codeServer, vsix, folder)
}
