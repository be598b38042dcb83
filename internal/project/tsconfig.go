package project

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// config is a tsconfig.json or jsconfig.json, merged with those that it extends.
type config struct {
	folder string
	// settings holds the compiler's options, and files, include and exclude.
	settings   map[string]setting
	references []string
}

// setting remembers the folder of the file that gave it, from which its paths start.
type setting struct {
	value
	folder string
}

// word gives a setting whose case does not matter.
func (config *config) word(name string) string { return strings.ToLower(config.settings[name].text()) }

func (config *config) isOn(name string) bool { return config.settings[name].isTrue() }

// isOnOr gives a switch that has a default.
func (config *config) isOnOr(name string, otherwise bool) bool {
	if config.settings[name].isSet() {
		return config.isOn(name)
	}
	return otherwise
}

// place makes a path of a setting absolute.
func (config *config) place(folder, written string) string {
	if rest, found := strings.CutPrefix(written, "${configDir}"); found {
		return path.Join(config.folder, rest)
	}
	if path.IsAbs(written) {
		return path.Clean(written)
	}
	return path.Join(folder, strings.ReplaceAll(written, `\`, "/"))
}

// configAt returns nil if there is no such file.
func (project *Project) configAt(file string) *config {
	if known, isKnown := project.configs[file]; isKnown {
		return known
	}
	// A file that extends itself finds nothing.
	project.configs[file] = nil
	written, isFound := project.readSettings(file)
	if !isFound {
		return nil
	}
	own := &config{folder: path.Dir(file), settings: map[string]setting{}}
	for _, name := range written.get("extends").list() {
		if base := project.extended(name.text(), file); base != nil {
			maps.Copy(own.settings, base.settings)
		}
	}
	for name, option := range written.get("compilerOptions").members() {
		own.settings[name] = setting{option, own.folder}
	}
	for _, name := range []string{"files", "include", "exclude"} {
		if patterns := written.get(name); patterns.isSet() {
			own.settings[name] = setting{patterns, own.folder}
		}
	}
	for _, reference := range written.get("references").list() {
		own.references = append(own.references, own.place(own.folder, reference.get("path").text()))
	}
	project.configs[file] = own
	return own
}

// extended finds the target of `extends`: a file, or a package's.
func (project *Project) extended(name, from string) *config {
	if isPath(name) {
		return project.configNamed(pathFrom(from, name))
	}
	name, subpath := splitPackage(name)
	for _, folder := range PackageFolders(from) {
		installed := path.Join(folder, name)
		if manifest := project.manifestIn(installed); manifest != nil {
			target, _ := lookUp(subpathsOf(manifest.get("exports")), subpath, []string{"require", "types", "node"})
			if target == "" && subpath == "." {
				target = manifest.get("tsconfig").text()
			}
			if target != "" {
				subpath = target
			}
		}
		if found := project.configNamed(path.Join(installed, subpath)); found != nil {
			return found
		}
	}
	return nil
}

// configNamed allows for a name without its extension, and for a folder.
func (project *Project) configNamed(name string) *config {
	for _, file := range []string{name, name + ".json", name + "/tsconfig.json"} {
		if path.Ext(file) != ".json" {
			continue
		}
		if found := project.configAt(file); found != nil {
			return found
		}
	}
	return nil
}

// configOf returns the nearest configuration of a file, or the one among its references that lists
// the file. It is nil if there is none.
func (project *Project) configOf(file string) *config {
	if IsInstalled(file) {
		return nil
	}
	for folder := range foldersAbove(file) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			nearest := project.configAt(path.Join(folder, name))
			if nearest == nil || name == "jsconfig.json" && isTypeScript(file) {
				continue
			}
			if owner := project.ownerAmong(nearest, file, nil); owner != nil {
				return owner
			}
			// One that only gathers references has no settings for a file that none of them lists.
			if files := nearest.settings["files"]; files.isSet() && len(files.list()) == 0 && !nearest.settings["include"].isSet() {
				return nil
			}
			return nearest
		}
	}
	return nil
}

func (project *Project) ownerAmong(parent *config, file string, seen []*config) *config {
	for _, name := range parent.references {
		referenced := project.configNamed(name)
		if referenced == nil || slices.Contains(seen, referenced) {
			continue
		}
		if referenced.lists(file) {
			return referenced
		}
		if owner := project.ownerAmong(referenced, file, append(seen, parent)); owner != nil {
			return owner
		}
	}
	return nil
}

func (config *config) lists(file string) bool {
	matches := func(name string) bool {
		patterns := config.settings[name]
		return slices.ContainsFunc(patterns.list(), func(pattern value) bool {
			return covers(config.place(patterns.folder, pattern.text()), file)
		})
	}
	if !config.settings["files"].isSet() && !config.settings["include"].isSet() {
		return covers(config.folder, file) && !matches("exclude")
	}
	return matches("files") || matches("include") && !matches("exclude")
}

// covers reports whether a pattern names a file or a folder that holds it.
func covers(pattern, file string) bool {
	// Only *, ? and ** are special, and routes have brackets in their names.
	return coversParts(strings.Split(strings.ReplaceAll(pattern, "[", `\[`), "/"), strings.Split(file, "/"))
}

func coversParts(pattern, parts []string) bool {
	switch {
	case len(pattern) == 0:
		return true
	case len(parts) == 0:
		return false
	case pattern[0] == "**":
		return coversParts(pattern[1:], parts) || coversParts(pattern, parts[1:])
	}
	isMatch, _ := path.Match(pattern[0], parts[0])
	return isMatch && coversParts(pattern[1:], parts[1:])
}

// aliases lists where `paths` and `baseUrl` send a specifier, in the order to try.
func (config *config) aliases(specifier string) (places []string) {
	paths, baseURL := config.settings["paths"], config.settings["baseUrl"]
	base := paths.folder
	if baseURL.isSet() {
		base = config.place(baseURL.folder, baseURL.text())
	}
	targets, star := bestMatch(paths.value, specifier)
	for _, target := range targets.list() {
		places = append(places, config.place(base, strings.Replace(target.text(), "*", star, 1)))
	}
	if baseURL.isSet() {
		places = append(places, path.Join(base, specifier))
	}
	return places
}
