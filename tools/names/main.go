// Names regenerates internal/sim/names from the real runtimes. Run it from the repository's root.
package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"loop-lsp/internal/testkit/realtest"
)

func main() {
	page, err := filepath.Abs("tools/names/page.html")
	if err != nil {
		log.Fatal(err)
	}
	write("node", output(realtest.Node24, "--no-warnings", "tools/names/node.js"))
	write("node10", output(realtest.Node10, "--no-warnings", "tools/names/node.js"))
	_, body, _ := bytes.Cut(output(realtest.Chromium, "--headless", "--no-sandbox", "--timeout=3000", "--virtual-time-budget=5000", "--dump-dom", "file://"+page), []byte("<body>"))
	body, _, _ = bytes.Cut(body, []byte("</body>"))
	write("browser", body)
}

func output(program realtest.Program, arguments ...string) []byte {
	path, err := program.Find()
	if err != nil {
		log.Fatal(err)
	}
	printed, err := exec.Command(path, arguments...).Output()
	if err != nil {
		log.Fatalf("%s: %v", path, err)
	}
	return printed
}

func write(model string, names []byte) {
	if err := os.WriteFile("internal/sim/names/"+model+".txt", append(bytes.Trim(names, "\n"), '\n'), 0o644); err != nil {
		log.Fatal(err)
	}
}
