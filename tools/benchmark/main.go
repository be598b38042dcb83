//go:build linux

// Command benchmark measures loop-lsp side by side with `node file.js`, and prints a Markdown table.
// It reads memory and processor time from /proc, so it needs Linux.
//
//	go run ./tools/benchmark [-binary PATH] [-node PATH] [-packages FOLDER] [-processor-time] [-only edits,concurrency,functions,vue,cold,scaling,memory,blocking,limits]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"loop-lsp/internal/testkit/realtest"
)

// bench holds what every measurement needs.
type bench struct {
	binary, node, folder string
	// packages is a folder in which Vue may be installed.
	packages string
	// byProcessor counts processor time in place of the time that passes.
	byProcessor bool
}

func main() {
	binary := flag.String("binary", "", "measure this `file` instead of a static build of the checkout")
	node := flag.String("node", "", "compare with this `file` instead of Node 24; builds of Node differ threefold in start-up time")
	packages := flag.String("packages", ".", "take Vue from the node_modules of this `folder`")
	only := flag.String("only", "", "run only these `groups`, separated by commas")
	byProcessor := flag.Bool("processor-time", false, "count the processor time of edits and commands, for a machine that is busy with other work")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*binary, *node, *packages, *only, *byProcessor); err != nil {
		log.Fatal("benchmark: ", err)
	}
}

func run(binary, node, packages, only string, byProcessor bool) error {
	if node == "" {
		var err error
		if node, err = realtest.Node24.Find(); err != nil {
			return err
		}
	}
	folder, err := os.MkdirTemp("", "loop-lsp-benchmark")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	bench := &bench{binary: binary, node: node, folder: folder, packages: packages, byProcessor: byProcessor}
	if binary == "" {
		bench.binary = filepath.Join(folder, "loop-lsp")
		build := exec.Command("go", "build", "-o", bench.binary, "loop-lsp/cmd/loop-lsp")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}

	nodeVersion, _ := exec.Command(node, "--version").Output()
	fmt.Printf("%d cores of %s, %s, Node %s\n", runtime.NumCPU(), processorName(), runtime.Version(), nodeVersion)
	fmt.Print("| Measure | loop-lsp | Against | Target | Met |\n| --- | --- | --- | --- | --- |\n")
	var failures []error
	for _, group := range []struct {
		name    string
		measure func() error
	}{
		{"edits", bench.edits}, {"concurrency", bench.concurrency}, {"functions", bench.functions}, {"vue", bench.vue}, {"cold", bench.cold}, {"scaling", bench.scaling},
		{"memory", bench.memory}, {"blocking", bench.blocking}, {"limits", bench.limits},
	} {
		if only == "" || slices.Contains(strings.Split(only, ","), group.name) {
			if err := group.measure(); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", group.name, err))
			}
		}
	}
	return errors.Join(failures...)
}

func row(measure, figure, against, target string, met bool) {
	fmt.Printf("| %s | %s | %s | %s | %s |\n", measure, figure, against, target, map[bool]string{true: "yes", false: "**no**"}[met])
}

func processorName() string {
	information, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(information)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return runtime.GOARCH
}
