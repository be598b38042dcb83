package editors

import (
	"os"
	"path/filepath"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

func TestVSCodeRunsThePackagedExtension(t *testing.T) {
	codeServer, driver := realtest.CodeServer.Path(t), realtest.NewDriver(t)
	folder := t.TempDir()
	vsix := filepath.Join(folder, "loop-lsp.vsix")
	driver.Run(t, "vscode/build.mjs", "--out", vsix)
	check(t, os.CopyFS(filepath.Join(folder, "lessons"), os.DirFS("testdata")))
	driver.Run(t, "vscode.driver.mjs", codeServer, vsix, folder)
}
