package lint

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/walk"
)

// notSource matches declaration files, which hold no code, and bundles, which nobody edits.
var notSource = lazy.Regexp(`(?i)\.d\.(\w+\.)?[cm]?ts$|[.-]min\.[cm]?js$`)

// Targets lists the files to lint. A path that is named is always taken. A folder yields its source
// files: not what git ignores, and not Markdown, whose examples are often faulty on purpose.
func Targets(paths []string) []walk.Target {
	scopes := ignoreScopes{}
	return walk.Targets(paths, func(name string, isFolder bool) bool {
		if !isFolder && (notSource().MatchString(name) || document.IsMarkdown(filepath.ToSlash(name), "")) {
			return false
		}
		absolute, err := filepath.Abs(name)
		return err != nil || !scopes.of(filepath.Dir(absolute)).ignores(absolute, isFolder)
	})
}

// isMinified reports whether the lines of a script are longer on average than a person writes them.
func isMinified(path, text string) bool {
	const longestMean = 500
	return strings.HasSuffix(path, "js") && len(text) > longestMean*(document.NewText(text).LineCount()+1)
}

// ignoreScope holds the rules of one repository.
type ignoreScope struct {
	root    string
	matcher *gitignore.Matcher
}

// ignoreScopes has the scope of each folder whose .gitignore was read.
type ignoreScopes map[string]ignoreScope

func (scopes ignoreScopes) of(folder string) ignoreScope {
	if known, isKnown := scopes[folder]; isKnown {
		return known
	}
	var scope ignoreScope
	parent := filepath.Dir(folder)
	switch _, err := os.Lstat(filepath.Join(folder, ".git")); {
	// An ignored folder is entered only because it was named, so the rules above it do not count.
	case err == nil, parent == folder, scopes.of(parent).ignores(folder, true):
		scope = ignoreScope{folder, gitignore.New(folder)}
	default:
		scope = scopes.of(parent)
		scope.matcher.AddFromFile(filepath.Join(folder, ".gitignore"), scope.relative(folder))
	}
	scopes[folder] = scope
	return scope
}

func (scope ignoreScope) ignores(path string, isFolder bool) bool {
	return scope.matcher.MatchPath(scope.relative(path), isFolder)
}

func (scope ignoreScope) relative(path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(scope.root):]), "/")
}
