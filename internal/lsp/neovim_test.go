package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/realtest"
)

// TestNeovim reads hints and a hover off the screen of a real Neovim, which starts the real binary
// through the configuration that the repository ships.
func TestNeovim(t *testing.T) {
	neovim := realtest.Neovim.Path(t)
	repository, err := filepath.Abs("../..")
	check(t, err)
	folder := filepath.Join(t.TempDir(), "事件 循环")
	writeFile(t, folder, "a.js", "setTimeout(() => console.log('timer'));\nPromise.resolve().then(() => console.log('微任务 😀'));\nconsole.log('script');\n")
	writeFile(t, folder, "post.md", "# A post\n\n> ```js\n> setImmediate(() => console.log(1));\n> process.nextTick(() => console.log(2));\n> // 1, 2\n> ```\n")
	for name, around := range map[string]string{"a.vue": "<script>\n%s</script>\n", "a.svelte": "<script>\n%s</script>\n", "a.mdx": "```js\n%s```\n"} {
		writeFile(t, folder, name, fmt.Sprintf(around, "queueMicrotask(() => console.log('"+name+"'));\n"))
	}
	writeFile(t, folder, "save.js", "import { db } from 'database';\nexport function save(user) {\n  db.put(user, (error) => {\n    if (!error) console.log('saved');\n  });\n  console.log('asked');\n}\n")
	writeFile(t, folder, "count.js", "import { pool } from './pool.js';\nexport async function count() {\n  const link = await pool.connect();\n  try {\n"+
		"    await link.query(1);\n    return link.query(2);\n  } finally {\n    link.release();\n  }\n}\n")
	binaries := filepath.Dir(realtest.BuildServer(t))

	command := exec.Command(neovim, "--clean", "--headless", "-l", filepath.Join(repository, "internal/lsp/testdata/neovim.lua"), repository)
	command.Dir = folder
	command.Env = append(os.Environ(), "PATH="+binaries+string(os.PathListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	var screens map[string]string
	if err != nil || json.Unmarshal(output, &screens) != nil {
		t.Fatalf("%v\n%s%s", err, output, &stderr)
	}

	for name, wanted := range map[string][]string{
		"opened":   {"console.log('timer') both #3 timer);", "console.log('微任务 😀') both #2 microtask);", "console.log('script') both #1 sync;", "my on_attach ran"},
		"hover":    {"microtask", "#2", "line 2"},
		"edited":   {"console.log('first') both #1 sync;", "console.log('timer') both #4 timer);"},
		"markdown": {"> setImmediate(() => console.log(1) node #2 immediate);", "console.log(2) node #1 nextTick);"},
		"vue":      {"console.log('a.vue') ", "#1 microtask"},
		"svelte":   {"console.log('a.svelte') ", "#1 microtask"},
		"mdx":      {"console.log('a.mdx') both #1 microtask"},
		"function": {"(error) => { after return", "console.log('saved') save() #2;", "console.log('asked') save() #1;"},
		"typed":    {"console.log('saved') save() #3;"},
		"order":    {"One call of save()", "calls db.put"},
		"bug":      {"escapes-try: If link.query takes any time"},
		"cured":    {"return await link.query(2);"},
		"fixed":    {"> // 2, 1"},
	} {
		t.Logf("%s:\n%s", name, screens[name])
		for _, text := range wanted {
			if !strings.Contains(screens[name], text) {
				t.Errorf("the screen %q lacks %q", name, text)
			}
		}
	}
}
