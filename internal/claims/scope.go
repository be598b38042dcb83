package claims

import (
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

var (
	browserName = lazy.Regexp(`\bbrowsers?\b|\bchrom(?:e|ium)\s*v?(\d*)|浏览器|瀏覽器`)
	// windowName shows that an author has the browser in mind, without naming it.
	windowName   = lazy.Regexp(`(?i)\bwindow\b`)
	otherName    = lazy.Regexp(`\b(firefox|safari|deno|bun|internet explorer|ie\s?\d*)\b`)
	moduleName   = lazy.Regexp(`\besm\b|\b(es\d*|ecmascript) ?modules?\b|\bmjs\b|\bas a module\b|\bes\d*\s*模块`)
	commonJSName = lazy.Regexp(`\bcommon ?js\b|\bcjs\b|\bclassic script\b|普通脚本`)

	// contrast matches the part of a sentence that names the runtime it is not about.
	contrast = lazy.Regexp(`(?s)\bunlike [^,]*|^.*(\b(but|while|whereas)\b|而|但|不同)`)
)

// scope is what the words around a claim say that it is about.
type scope struct {
	models []trace.Model
	kind   trace.ModuleKind
	// unmodelled is set when they name a runtime that there is no model of.
	unmodelled bool
	// allowsOlder is set when they may mean an old release, and hasVersion when they give Node a version.
	allowsOlder, hasVersion bool
}

func readScope(text string) scope {
	text = strings.ToLower(text)
	scope := scope{allowsOlder: oldVersion().MatchString(text)}
	for _, match := range browserName().FindAllStringSubmatch(text, -1) {
		// Chrome 73 made await faster, and the model is of today's.
		if version, err := strconv.Atoi(match[1]); err == nil && version < 73 {
			scope.unmodelled = true
		}
		scope.models = append(scope.models, modelOf(model.PageHost, today))
	}
	for _, mention := range nodeMentions(text) {
		scope.models = append(scope.models, mention.model)
		scope.allowsOlder = scope.allowsOlder || mention.mayBeOlder
		scope.hasVersion = scope.hasVersion || mention.hasVersion
	}
	scope.models = slices.DeleteFunc(model.All(), func(candidate trace.Model) bool { return !slices.Contains(scope.models, candidate) })
	scope.unmodelled = scope.unmodelled || len(scope.models) == 0 && otherName().MatchString(text)
	switch module, commonJS := moduleName().MatchString(text), commonJSName().MatchString(text); {
	case module && !commonJS:
		scope.kind = trace.ESModule
	case commonJS && !module:
		scope.kind = trace.CommonJS
	}
	return scope
}
