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
	browserName  = lazy.Regexp(`\bbrowsers?\b|\bchrom(?:e|ium)\s*v?(\d*)|浏览器|瀏覽器`)
	otherName    = lazy.Regexp(`\b(firefox|safari|deno|bun|internet explorer|ie\s?\d*)\b`)
	moduleName   = lazy.Regexp(`\besm\b|\b(es\d*|ecmascript) ?modules?\b|\bmjs\b|\bas a module\b|\bes\d*\s*模块`)
	commonJSName = lazy.Regexp(`\bcommon ?js\b|\bcjs\b|\bclassic script\b`)

	// contrast matches the part of a sentence that names the runtime it is not about.
	contrast = lazy.Regexp(`(?s)\bunlike [^,]*|^.*(\b(but|while|whereas)\b|而|但|不同)`)
)

// scope is what the words around a claim say that it is about.
type scope struct {
	models []trace.Model
	kind   trace.ModuleKind
	// unmodelled is set when they name a runtime that there is no model of.
	unmodelled bool
	// allowsNode10 is set when they may mean Node 10, and hasVersion when they give Node a version.
	allowsNode10, hasVersion bool
}

func readScope(text string) scope {
	text = strings.ToLower(text)
	scope := scope{allowsNode10: oldVersion().MatchString(text)}
	for _, match := range browserName().FindAllStringSubmatch(text, -1) {
		// Chrome 73 made await faster, and the model is of today's.
		if version, err := strconv.Atoi(match[1]); err == nil && version < 73 {
			scope.unmodelled = true
		}
		scope.models = append(scope.models, model.Browser)
	}
	for _, era := range nodeEras(text) {
		scope.models = append(scope.models, era.model())
		scope.allowsNode10 = scope.allowsNode10 || era == oldEra || era == eitherEra
		scope.hasVersion = scope.hasVersion || era != unstatedEra
	}
	slices.SortFunc(scope.models, func(left, right trace.Model) int { return strings.Compare(left.Name, right.Name) })
	scope.models = slices.Compact(scope.models)
	scope.unmodelled = scope.unmodelled || len(scope.models) == 0 && otherName().MatchString(text)
	switch module, commonJS := moduleName().MatchString(text), commonJSName().MatchString(text); {
	case module && !commonJS:
		scope.kind = trace.ESModule
	case commonJS && !module:
		scope.kind = trace.CommonJS
	}
	return scope
}
