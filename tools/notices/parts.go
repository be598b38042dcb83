package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// parts holds, for each part's name and version, its licence files by their paths inside it.
type parts map[string]map[string]string

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|attrib|third.?party.?notices?)([-_][\w-]+)?(\.(md|txt|bsd|mit|apache2?))?$`)

// add takes the licences in a folder and in those above it, up to the part's own. A module may hold
// code of others, with their licence beside it.
func (parts parts) add(name, top, folder string) error {
	if parts[name] == nil {
		parts[name] = map[string]string{}
	}
	for ; len(folder) >= len(top); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if file := filepath.Join(folder, entry.Name()); !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				parts[name][filepath.ToSlash(file[len(top)+1:])] = file
			}
		}
	}
	return nil
}

// addGoProgram adds what the go command would link into a program for one platform.
func (parts parts) addGoProgram(program, platform string) error {
	system, architecture, _ := strings.Cut(platform, "/")
	environment := append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0")
	version, err := runGo(environment, "env", "GOVERSION")
	if err != nil {
		return err
	}
	listing, err := runGo(environment, "list", "-deps", "-json=Dir,Root,Standard,Module", program)
	for decoder := json.NewDecoder(bytes.NewReader(listing)); err == nil && decoder.More(); {
		var linked struct {
			Dir, Root string
			Standard  bool
			Module    struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		switch err = decoder.Decode(&linked); {
		case err != nil || linked.Module.Main:
		case linked.Standard:
			err = parts.addGoPackage("Go "+strings.TrimPrefix(strings.TrimSpace(string(version)), "go"), linked.Root, linked.Dir)
		default:
			err = parts.add(linked.Module.Path+" "+linked.Module.Version, linked.Module.Dir, linked.Dir)
		}
	}
	return err
}

func (parts parts) addGoPackage(name, root, folder string) error {
	// Homebrew moves Go's licence to the folder above.
	if filepath.Base(root) == "libexec" {
		root = filepath.Dir(root)
	}
	return parts.add(name, root, folder)
}

func runGo(environment []string, arguments ...string) ([]byte, error) {
	command := exec.Command("go", arguments...)
	command.Env, command.Stderr = environment, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	return output, nil
}

// addNpmPackage adds its dependencies too, since a package may come with them already bundled in.
func (parts parts) addNpmPackage(folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(filepath.Join(folder, "package.json"))
	if err != nil {
		return err
	}
	var manifest struct {
		Name, Version string
		Dependencies  map[string]string
	}
	if err := json.Unmarshal(content, &manifest); err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	name := manifest.Name + " " + manifest.Version
	if parts[name] != nil {
		return nil
	}
	err = parts.add(name, folder, folder)
	for dependency := range manifest.Dependencies {
		err = errors.Join(err, parts.addNpmPackage(findNpmPackage(dependency, folder)))
	}
	return err
}

// findNpmPackage looks where Node would. For one that is not installed it gives the last place.
func findNpmPackage(name, from string) string {
	folder := filepath.Join(from, "node_modules", name)
	if _, err := os.Stat(folder); err == nil || from == filepath.Dir(from) {
		return folder
	}
	return findNpmPackage(name, filepath.Dir(from))
}
