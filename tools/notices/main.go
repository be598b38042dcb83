// Command notices writes out the licences of everything that is built into one of our programs: Go
// itself, the Go modules and the npm packages. It fails if one of them has no licence file.
//
//	go run ./tools/notices -o FILE -for linux/amd64,windows/arm64 ./cmd/loop-lsp [NPM-PACKAGE-FOLDER...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

const introduction = "loop-lsp is built with the software below, each part under its own licence.\n"

func main() {
	log.SetFlags(0)
	output := flag.String("o", "ThirdPartyNotices.txt", "the `file` to write")
	platforms := flag.String("for", "", "the `platforms`, as GOOS/GOARCH with commas")
	if flag.Parse(); flag.NArg() == 0 || *platforms == "" {
		log.Fatal("usage: notices [-o FILE] -for PLATFORMS GO-PACKAGE [NPM-PACKAGE-FOLDER...]")
	}
	text, err := notices(flag.Arg(0), strings.Split(*platforms, ","), flag.Args()[1:])
	if err == nil {
		err = os.WriteFile(*output, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func notices(program string, platforms, npmFolders []string) (string, error) {
	parts := parts{}
	for _, platform := range platforms {
		if err := parts.addGoProgram(program, platform); err != nil {
			return "", err
		}
	}
	for _, folder := range npmFolders {
		if err := parts.addNpmPackage(folder); err != nil {
			return "", err
		}
	}
	return parts.text()
}

// text gives each distinct licence once, under the names of all that have it.
func (parts parts) text() (string, error) {
	holders := map[string][]string{}
	for name, files := range parts {
		if len(files) == 0 {
			return "", fmt.Errorf("%s has no licence file", name)
		}
		for label, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				return "", err
			}
			licence := strings.Trim(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
			holders[licence] = append(holders[licence], name+": "+label)
		}
	}
	rule := strings.Repeat("=", 80) + "\n"
	var sections []string
	for licence, names := range holders {
		slices.Sort(names)
		sections = append(sections, "\n"+rule+strings.Join(names, "\n")+"\n"+rule+"\n"+licence+"\n")
	}
	slices.Sort(sections)
	return introduction + strings.Join(sections, ""), nil
}
