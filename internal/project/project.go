// Package project reads a project as its toolchain does: which folder a program may see, what
// package.json and tsconfig.json say about a file, and which file an import names.
package project

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// Project answers questions about the files of one workspace, and remembers its answers. It serves
// one request, so that the next sees what has changed.
type Project struct {
	files       trace.Files
	manifests   map[string]*manifest
	configs     map[string]*config
	resolutions map[Query]Resolution
	compilers   map[typedFile]Compiler
	texts       map[string]string
}

// New returns a project that reads through files.
func New(files trace.Files) *Project {
	return &Project{
		files: files, manifests: map[string]*manifest{}, configs: map[string]*config{},
		resolutions: map[Query]Resolution{}, compilers: map[typedFile]Compiler{}, texts: map[string]string{},
	}
}

// Text reads a source file: UTF-8, or what its byte order mark says.
func (project *Project) Text(file string) (string, error) {
	if _, isKnown := project.texts[file]; !isKnown {
		content, err := project.files.ReadFile(file)
		if err != nil {
			return "", err
		}
		project.texts[file] = decode(content)
	}
	return project.texts[file], nil
}

func decode(content []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return string(text)
}

// IsInstalled reports whether a file belongs to an installed package, and so is not the user's.
func IsInstalled(file string) bool { return strings.Contains(file, "/node_modules/") }

// PackageFolders lists the folders in which a file's packages are looked for.
func PackageFolders(file string) (folders []string) {
	for folder := range foldersAbove(file) {
		if path.Base(folder) != "node_modules" {
			folders = append(folders, path.Join(folder, "node_modules"))
		}
	}
	return folders
}

var packageName = lazy.Regexp(`^(@[\w.-]+/)?\w[\w.-]*$`)

// IsPackageName tells a package from an alias such as "@/store", "$app" or "virtual:icons".
func IsPackageName(name string) bool { return packageName().MatchString(name) }

// foldersAbove goes from a file's own folder to the top.
func foldersAbove(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); yield(folder) && folder != path.Dir(folder); folder = path.Dir(folder) {
		}
	}
}

// readSettings parses a file of JSON, which may have comments. One that is there and cannot be
// parsed, as while it is being typed, is found and empty.
func (project *Project) readSettings(file string) (settings value, isFound bool) {
	content, err := project.files.ReadSettings(file)
	if err != nil {
		return value{}, false
	}
	// The parser wants a last comment to end in a line break.
	parsed, err := hujson.Parse([]byte(decode(content) + "\n"))
	if err != nil {
		return value{}, true
	}
	return value{parsed.Value}, true
}

// manifest is a package.json.
type manifest struct {
	value
	folder string
}

// manifestIn returns nil for a folder that has none.
func (project *Project) manifestIn(folder string) *manifest {
	found, isKnown := project.manifests[folder]
	if !isKnown {
		if settings, isFound := project.readSettings(path.Join(folder, "package.json")); isFound {
			found = &manifest{settings, folder}
		}
		project.manifests[folder] = found
	}
	return found
}

// scopeOf returns the nearest package.json of a file, or an empty one.
func (project *Project) scopeOf(file string) *manifest {
	for folder := range foldersAbove(file) {
		if path.Base(folder) == "node_modules" {
			break
		}
		if found := project.manifestIn(folder); found != nil {
			return found
		}
	}
	return &manifest{}
}

func (manifest *manifest) dependsOn(names ...string) bool {
	for _, list := range []string{"dependencies", "devDependencies", "peerDependencies"} {
		for name := range manifest.get(list).members() {
			if slices.Contains(names, name) {
				return true
			}
		}
	}
	return false
}
