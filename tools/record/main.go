// Command record runs cases on real Node 24, Node 10 and Chromium, and writes what they printed to
// CASE.orders.json. testdata/cases/README.md describes a case.
//
//	go run ./tools/record [-runs N] CASE...
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"loop-lsp/internal/testkit/recorder"
)

func main() {
	runs := flag.Uint("runs", 0, "runs on each runtime (default 8, or 40 for a race)")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/record [-runs N] CASE...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	status := 0
	for _, file := range flag.Args() {
		if err := record(file, int(*runs)); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", file, err)
			status = 1
		}
	}
	os.Exit(status)
}

func record(file string, runs int) error {
	records, err := recorder.Case(file, runs)
	if err != nil {
		return err
	}
	for _, each := range records {
		for _, order := range each.Orders {
			ending := ""
			if order.Threw {
				ending = ", threw"
			}
			fmt.Printf("%s on %s, %d times%s: %q\n", file, each.Model, order.Count, ending, strings.Join(order.Lines, " | "))
		}
	}
	for _, each := range records {
		if len(each.Orders) > 1 && !each.Race {
			return fmt.Errorf(`its order varies on %s, so nothing was written; add "// races: %[1]s" if it should`, each.Model)
		}
	}
	content, err := recorder.Encode(records)
	if err != nil {
		return err
	}
	return os.WriteFile(file+recorder.Suffix, content, 0o644)
}
