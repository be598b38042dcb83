//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"loop-lsp/internal/testkit/fakeeditor"
)

var (
	// handlers has two functions of 15 lines, which nothing calls.
	//go:embed testdata/handlers.js
	handlers string
	//go:embed testdata/vue.js
	vueScript string
)

// service returns a file of 300 lines and 20 functions, which all call one helper.
func service() string {
	var text strings.Builder
	text.WriteString("import { api, cache, db } from './services.js';\n// TOP\nfunction price(order) {\n  // HELPER\n  return order.count * 2;\n}\n")
	for number := range 10 {
		text.WriteString(strings.ReplaceAll(handlers, "NUMBER", strconv.Itoa(number)))
	}
	return text.String()
}

func (bench *bench) functions() error {
	for name, text := range map[string]string{"services.js": "export const api = {}, cache = {}, db = {};\n", "package.json": `{"type": "module"}`} {
		if err := os.WriteFile(filepath.Join(bench.folder, name), []byte(text), 0o644); err != nil {
			return err
		}
		defer os.Remove(filepath.Join(bench.folder, name))
	}
	editor, err := bench.startEditor()
	if err != nil {
		return err
	}
	defer editor.Hangup()
	for index, test := range [][2]string{
		{"Edit to hints, in one of 20 functions in 300 lines", "// EDIT"},
		{"The same, in a helper that all 20 call", "// HELPER"},
		{"The same, outside every function", "// TOP"},
	} {
		before, after, _ := strings.Cut(service(), test[1])
		if err := bench.editsAgainstNode(test[0], newTypistAt(editor, fmt.Sprintf("service%d.js", index), before, ";"+after), 2); err != nil {
			return err
		}
	}
	return nil
}

// vue times a script that loads a large package, in a folder beside that package.
func (bench *bench) vue() error {
	installed, err := filepath.Abs(bench.packages)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(installed, "node_modules", "vue")); err != nil {
		fmt.Fprintf(os.Stderr, "benchmark: Vue is not installed in %s, so its row is left out\n", installed)
		return nil
	}
	beside := *bench
	if beside.folder, err = os.MkdirTemp(installed, "loop-lsp-benchmark"); err != nil {
		return err
	}
	defer os.RemoveAll(beside.folder)
	if err := os.WriteFile(filepath.Join(beside.folder, "package.json"), []byte(`{"type": "module"}`), 0o644); err != nil {
		return err
	}
	editor, err := fakeeditor.Start(exec.Command(bench.binary, "--stdio"), fakeeditor.Options{Folder: installed})
	if err != nil {
		return err
	}
	defer editor.Hangup()
	typist := newTypist(editor, filepath.Base(beside.folder)+"/script.js", vueScript)
	return beside.editsAgainstNode("Edit to hints, 9 lines that import Vue", typist, 1)
}

// editsAgainstNode prints the row for a typist's edits, against Node's run of the same text.
func (bench *bench) editsAgainstNode(measure string, typist *typist, share int) error {
	const editsEachRound = 2
	// The first hints of a file are no edit's.
	if _, err := typist.buffer.Hints(); err != nil {
		return err
	}
	var own, node samples
	for range *rounds {
		execution, err := bench.execute(typist.buffer.Text.String(), bench.node)
		if err != nil {
			return err
		}
		times, err := typist.edit(editsEachRound)
		if err != nil {
			return err
		}
		own, node = append(own, times...), append(node, execution.elapsed)
	}
	compareWithNode(measure+": median", own.median(), node.median(), share)
	return nil
}
