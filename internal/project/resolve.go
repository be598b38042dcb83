package project

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Query asks what a specifier names. The host has dealt with its built-in modules.
type Query struct {
	Specifier, Importer string
	// IsRequire is set for require, and for an import that is compiled to it.
	IsRequire bool
	// ForBrowser resolves as a bundler does for a page.
	ForBrowser bool
	// IsLenient follows the rules of compilers and bundlers even for a plain file.
	IsLenient bool
}

// Outcome says how a query ended.
type Outcome int

// The outcomes.
const (
	// Found has the real path of a file.
	Found Outcome = iota
	// Asset is a style sheet, an image or the like, which a bundler handles and which runs no code.
	Asset
	// Emptied is a module that a package's `browser` field turns off.
	Emptied
	// NotFound has the path that was looked for.
	NotFound
	// IsFolder has the path of a folder, which Node does not import.
	IsFolder
	// NotInstalled has the name of a package.
	NotInstalled
	// NotExported has the package.json whose `exports` or `imports` lacks the subpath.
	NotExported
	// Unavailable is what may be there, and may not be read.
	Unavailable
)

// Resolution is the answer to a query.
type Resolution struct {
	Outcome Outcome
	Path    string
	// Suffix is the query and fragment of an import, with which one file makes several modules.
	Suffix  string
	Subpath string
}

var assetExtensions = strings.Fields(`.css .scss .sass .less .styl .stylus .pcss .postcss
	.apng .avif .bmp .gif .ico .jpeg .jpg .png .svg .webp .eot .otf .ttf .woff .woff2
	.aac .flac .m4a .mov .mp3 .mp4 .ogg .opus .wav .webm .pdf .webmanifest`)

// assetQueries ask a bundler for a file's address or text.
var assetQueries = []string{"url", "raw", "inline", "no-inline"}

// Resolve finds the file that a specifier names: by Node's rules for a plain Node file, and by those
// of TypeScript and the bundlers for built code.
func (project *Project) Resolve(query Query) Resolution {
	known, isKnown := project.resolutions[query]
	if !isKnown {
		known = project.resolve(query)
		project.resolutions[query] = known
	}
	return known
}

func (project *Project) resolve(query Query) Resolution {
	query.IsLenient = query.IsLenient || query.ForBrowser || project.IsBuilt(query.Importer)
	// A block of Markdown is no file, and a look at its document would make it depend on the prose.
	if !document.IsMarkdown(query.Importer, "") {
		if info, err := project.files.Stat(query.Importer); err == nil {
			query.Importer = cmp.Or(info.RealPath, query.Importer)
		}
	}
	specifier, suffix := query.Specifier, ""
	if !query.IsRequire || query.IsLenient {
		specifier, suffix = splitSuffix(specifier)
	}
	isAsset := query.IsLenient && (slices.Contains(assetExtensions, strings.ToLower(path.Ext(specifier))) ||
		slices.Contains(assetQueries, strings.TrimPrefix(suffix, "?")))
	search := search{Project: project, Query: query}
	found := search.find(specifier, query.Importer)
	// './theme.css' may stand for theme.css.ts, and 'library/css' for a style sheet.
	if found.Outcome != Found && isAsset || found.Outcome == Found && query.IsLenient &&
		(slices.Contains(assetExtensions, strings.ToLower(path.Ext(found.Path))) || isAsset && suffix != "") {
		found = Resolution{Outcome: Asset, Path: found.Path}
		if !path.IsAbs(found.Path) {
			found.Path = specifier
		}
	}
	found.Suffix = suffix
	return found
}

// splitSuffix reads a specifier as the URL that it is to an import.
func splitSuffix(specifier string) (name, suffix string) {
	if end := strings.IndexAny(specifier[min(1, len(specifier)):], "?#"); end >= 0 {
		specifier, suffix = specifier[:end+1], specifier[end+1:]
	}
	if file, isFile := document.PathOfURI(specifier); isFile {
		return file, suffix
	}
	if decoded, err := url.PathUnescape(specifier); err == nil {
		specifier = decoded
	}
	return specifier, suffix
}

func isPath(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return specifier != "" && (first == "" || first == "." || first == "..")
}

func pathFrom(importer, specifier string) string {
	if path.IsAbs(specifier) {
		return path.Clean(specifier)
	}
	return path.Join(path.Dir(importer), specifier)
}

// search is one query under way.
type search struct {
	*Project
	Query
	// redirects counts the steps through `imports` and `browser`, which may lead in a circle.
	redirects int
}

const maxRedirects = 8

func (search *search) conditions() []string {
	conditions := []string{"node", "node-addons", "module-sync"}
	if search.ForBrowser {
		conditions = []string{"browser", "module", "development"}
	}
	if search.IsLenient {
		if config := search.configOf(search.Importer); config != nil {
			for _, custom := range config.settings["customConditions"].list() {
				conditions = append(conditions, custom.text())
			}
		}
	}
	if search.IsRequire {
		return append(conditions, "require")
	}
	return append(conditions, "import")
}

func (search *search) find(specifier, importer string) Resolution {
	if isPath(specifier) {
		base := pathFrom(importer, specifier)
		if last := path.Base(specifier); search.guesses() && (strings.HasSuffix(specifier, "/") || last == "." || last == "..") {
			return search.inFolder(base)
		}
		return search.at(base)
	}
	scope := search.scopeOf(importer)
	if replacement := scope.get("browser").get(specifier); search.ForBrowser && replacement.isSet() && replacement.text() != specifier {
		return search.redirect(scope, replacement)
	}
	var aliased []string
	if search.IsLenient {
		aliased = search.aliases(specifier, importer)
	}
	for _, place := range aliased {
		if found := search.at(place); found.Outcome == Found {
			return found
		}
	}
	if strings.HasPrefix(specifier, "#") {
		target, isFound := lookUp(scope.get("imports"), specifier, search.conditions())
		if search.redirects++; !isFound || search.redirects > maxRedirects {
			return Resolution{Outcome: NotExported, Path: path.Join(scope.folder, "package.json"), Subpath: specifier}
		}
		return search.find(target, path.Join(scope.folder, "package.json"))
	}
	name, subpath := splitPackage(specifier)
	if scope.get("name").text() == name && scope.get("exports").isSet() {
		return search.inPackage(scope.folder, subpath)
	}
	return search.inNodeModules(name, subpath, importer)
}

// aliases lists the places that the project's settings give to a bare specifier.
func (search *search) aliases(specifier, importer string) (places []string) {
	if config := search.configOf(importer); config != nil {
		places = config.aliases(specifier)
	}
	// SvelteKit writes this one into a tsconfig.json that exists only after a build.
	if name, subpath := splitPackage(specifier); name == "$lib" {
		if scope := search.scopeOf(importer); scope.dependsOn("@sveltejs/kit") {
			places = append(places, path.Join(scope.folder, "src/lib", subpath))
		}
	}
	return places
}

func (search *search) inNodeModules(name, subpath, importer string) Resolution {
	for _, folder := range PackageFolders(importer) {
		installed := path.Join(folder, name)
		switch info, err := search.files.Stat(installed); {
		case err == nil && info.IsDirectory:
			return search.inPackage(cmp.Or(info.RealPath, installed), subpath)
		case !errors.Is(err, trace.ErrUnavailable):
			if lone := search.file(installed + ".js"); search.IsRequire && subpath == "." && lone.Outcome == Found {
				return lone
			}
		case search.manifestIn(installed) != nil:
			return Resolution{Outcome: Unavailable, Path: installed}
		}
	}
	return Resolution{Outcome: NotInstalled, Path: name}
}

func (search *search) inPackage(folder, subpath string) Resolution {
	manifest := search.manifestIn(folder)
	switch {
	case manifest != nil && manifest.get("exports").isSet():
		target, isFound := lookUp(subpathsOf(manifest.get("exports")), subpath, search.conditions())
		if !isFound {
			return Resolution{Outcome: NotExported, Path: path.Join(folder, "package.json"), Subpath: subpath}
		}
		return search.forBrowser(search.file(path.Join(folder, target)))
	case subpath == ".":
		return search.inFolder(folder)
	}
	return search.at(path.Join(folder, subpath))
}

// guesses is false for Node's import, which tries neither extensions nor folders.
func (search *search) guesses() bool { return search.IsRequire || search.IsLenient }

// at finds the file or folder with a path.
func (search *search) at(base string) Resolution {
	if !search.guesses() {
		return search.file(base)
	}
	if found := search.withExtension(base); found.Outcome != NotFound {
		return search.forBrowser(found)
	}
	return search.inFolder(base)
}

func (search *search) inFolder(folder string) Resolution {
	if search.file(folder).Outcome == NotFound {
		return Resolution{Outcome: NotFound, Path: folder}
	}
	var bases []string
	if manifest := search.manifestIn(folder); manifest != nil {
		for _, field := range search.mainFields() {
			if main := manifest.get(field).text(); main != "" {
				bases = append(bases, path.Join(folder, main), path.Join(folder, main, "index"))
			}
		}
	}
	for _, base := range append(bases, path.Join(folder, "index")) {
		if found := search.withExtension(base); found.Outcome != NotFound {
			return search.forBrowser(found)
		}
	}
	return Resolution{Outcome: NotFound, Path: folder}
}

func (search *search) mainFields() []string {
	switch {
	case search.ForBrowser && !search.IsRequire:
		return []string{"browser", "module", "main"}
	case search.ForBrowser:
		return []string{"browser", "main", "module"}
	case search.IsLenient:
		return []string{"main", "module"}
	}
	return []string{"main"}
}

// sources gives the extensions of the files that compile to one with another.
var sources = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

func (search *search) withExtension(base string) Resolution {
	candidates := []string{base, base + ".js", base + ".json", base + ".node"}
	if search.IsLenient {
		extension := path.Ext(base)
		typed := []string{base + ".ts", base + ".tsx"}
		if compiled := sources[extension]; compiled != nil {
			typed = nil
			for _, source := range compiled {
				typed = append(typed, strings.TrimSuffix(base, extension)+source)
			}
		}
		plain := []string{base, base + ".js", base + ".mjs", base + ".jsx"}
		// TypeScript prefers a source to what it was once compiled to. A package ships both.
		if isTypeScript(search.Importer) && !IsInstalled(base) {
			plain, typed = typed, plain
		}
		candidates = slices.Concat(plain, typed, []string{base + ".json", base + ".vue", base + ".node"})
	}
	for _, candidate := range candidates {
		if found := search.file(candidate); found.Outcome == Found || found.Outcome == Unavailable {
			return found
		}
	}
	return Resolution{Outcome: NotFound, Path: base}
}

func (search *search) file(name string) Resolution {
	switch info, err := search.files.Stat(name); {
	case errors.Is(err, trace.ErrUnavailable):
		return Resolution{Outcome: Unavailable, Path: name}
	case err != nil:
		return Resolution{Outcome: NotFound, Path: name}
	case info.IsDirectory:
		return Resolution{Outcome: IsFolder, Path: name}
	default:
		return Resolution{Outcome: Found, Path: cmp.Or(info.RealPath, name)}
	}
}

// forBrowser applies the `browser` field, with which a package replaces files of its own.
func (search *search) forBrowser(found Resolution) Resolution {
	if !search.ForBrowser || found.Outcome != Found {
		return found
	}
	scope := search.scopeOf(found.Path)
	for key, replacement := range scope.get("browser").members() {
		named := path.Join(scope.folder, key)
		isNamed := named == found.Path || isPath(key) && (named+".js" == found.Path || named+"/index.js" == found.Path)
		if isNamed && replacement.text() != key {
			return search.redirect(scope, replacement)
		}
	}
	return found
}

func (search *search) redirect(scope *manifest, replacement value) Resolution {
	if search.redirects++; replacement.text() == "" || search.redirects > maxRedirects {
		return Resolution{Outcome: Emptied}
	}
	// The dot of a relative path may be left out here.
	if found := search.at(path.Join(scope.folder, replacement.text())); found.Outcome != NotFound {
		return found
	}
	return search.find(replacement.text(), path.Join(scope.folder, "package.json"))
}
