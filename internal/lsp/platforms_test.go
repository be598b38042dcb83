package lsp

import (
	"strings"
	"testing"

	"loop-lsp/internal/testkit/fakeeditor"
)

// The two files exist only in the editor, so every system can try the spellings of the others.
func TestFilesImportEachOtherUnderTheURIsOfEachPlatform(t *testing.T) {
	t.Parallel()
	editor := startEditor(t, fakeeditor.Options{})
	for _, test := range []struct{ importer, imported, specifier string }{
		// VS Code and Neovim spell a drive differently.
		{"file:///c%3A/My%20App/a.mjs", "file:///C:/My%20App/lib/b.mjs", "./lib/b.mjs"},
		{"file:///D:/a.mjs", "file:///d%3A/b.mjs", "./b.mjs"},
		{"file:///e%3A/app/a.mjs", "file:///e%3A/app/b%20c.mjs", "file:///e:/app/b%20c.mjs"},
		{"file://wsl%24/Ubuntu/app/a.mjs", "file://WSL$/Ubuntu/app/b.mjs", "./x/../b.mjs"},
		{"file://server/share/a.mjs", "file://server/share/b.mjs", "file://server/share/b.mjs"},
		// macOS gives an accent as a letter of its own.
		{"file:///Volumes/Macintosh%20HD/Cafe%CC%81/a.mjs", "file://localhost/Volumes/Macintosh%20HD/Cafe%CC%81/b.mjs", "./b.mjs"},
		{"file:///Users/me/Library/Mobile%20Documents/com~apple~CloudDocs/%231/a.mjs", "file:///Users/me/Library/Mobile%20Documents/com%7Eapple%7ECloudDocs/%231/b.mjs", "./b.mjs"},
	} {
		editor.OpenURI(test.imported, "javascript", "console.log('first')")
		importer := editor.OpenURI(test.importer, "javascript", "import '"+test.specifier+"'; console.log('second')")
		if hints, err := importer.Hints(); err != nil || len(hints) != 1 || !strings.Contains(hints[0].Label, "#2 sync") {
			t.Errorf("%s imports %s: %v, %v", test.importer, test.specifier, hints, err)
		}
	}
}
