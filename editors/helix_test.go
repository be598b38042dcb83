package editors

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"loop-lsp/internal/testkit/realtest"
)

// terminal is a tmux server of the test's own, with one program in it.
type terminal struct {
	t    *testing.T
	tmux func(arguments ...string) string
}

func startTerminal(t *testing.T, tmux, folder string, environment []string, program ...string) terminal {
	// The path of a socket is limited to about 100 bytes, which a test's own folder can exceed.
	sockets, err := os.MkdirTemp("", "tmux")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(sockets) })
	run := func(arguments ...string) string {
		command := commandIn(folder, tmux, append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(sockets, "socket")}, arguments...)...)
		command.Env = append(os.Environ(), environment...)
		return realtest.Output(t, command)
	}
	run(append([]string{"new-session", "-d", "-x", "120", "-y", "50"}, program...)...)
	t.Cleanup(func() { run("kill-server") })
	return terminal{t, run}
}

func (terminal terminal) press(keys ...string) {
	terminal.tmux(append([]string{"send-keys"}, keys...)...)
}

// waitFor waits until the screen shows all the texts.
func (terminal terminal) waitFor(texts ...string) {
	terminal.t.Helper()
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		screen := terminal.tmux("capture-pane", "-p")
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) }) {
			terminal.t.Log(strings.TrimSpace(screen))
			return
		}
		if time.Now().After(deadline) {
			terminal.t.Fatalf("the screen does not show %q:\n%s", texts, screen)
		}
	}
}

func TestHelixShowsHintsAndAHover(t *testing.T) {
	helix, tmux := realtest.Helix.Path(t), realtest.Tmux.Path(t)
	server, home, folder := realtest.BuildServer(t), t.TempDir(), filepath.Join(t.TempDir(), "my 课程")
	recipes := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(readFile(t, "../docs/editors.md"), -1)
	for index, name := range []string{"config.toml", "languages.toml"} {
		writeFile(t, filepath.Join(home, "helix", name), recipes[index][1])
	}
	writeFile(t, filepath.Join(folder, "order.js"), readFile(t, "testdata/order.js"))
	others := []string{"Counter.vue", "Counter.svelte", "guide.mdx"}
	for _, name := range others {
		writeFile(t, filepath.Join(folder, name), readFile(t, "testdata/"+name))
	}
	environment := []string{"XDG_CONFIG_HOME=" + home, "XDG_CACHE_HOME=" + home, "PATH=" + filepath.Dir(server)}
	screen := startTerminal(t, tmux, folder, environment, helix, "order.js")

	screen.waitFor(orderLabels...)

	screen.press("ggO", "console.log('new')", "Escape")
	screen.waitFor("console.log('new') both #1 sync", "console.log('start') both #2 sync", "console.log('late timer') both #9 timer")

	screen.press("14G", "gs", "Space", "k")
	screen.waitFor("await (line 13)")

	screen.press("Escape")
	screen.waitFor("console.log('late timer') both #9 timer", "console.log('end')")
	screen.press("Space", "a")
	screen.waitFor("Step through the event loop timeline")

	screen.press("Escape")
	screen.waitFor("console.log('late timer') both #9 timer", "console.log('end')")
	for _, name := range others {
		screen.press(":open "+name, "Enter")
		screen.waitFor(name, "#2 microtask")
	}
}
