package browser

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"loop-lsp/internal/sim/engine"
)

// importMap holds the page's maps, merged: by the address of a scope, the address for each specifier.
// The top level is the empty scope, and an empty address blocks its specifier.
type importMap map[string]map[string]string

// addImportMap reads the text of a <script type="importmap">. A rule that is there already stands.
func (loop *loop) addImportMap(text string) {
	type rules map[string]any
	var written struct {
		Imports rules
		Scopes  map[string]rules
	}
	if err := json.Unmarshal([]byte(text), &written); err != nil {
		loop.ReportError(loop.realm.Throw(loop.realm.NewError("SyntaxError", "Failed to parse import map: invalid JSON")))
		return
	}
	if loop.modules.importMap == nil {
		loop.modules.importMap = importMap{}
	}
	page := loop.urlOf(loop.realm.Request.Path)
	add := func(scope string, added rules) {
		known := map[string]string{}
		for key, target := range added {
			specifier, _ := addressOf(key, page)
			targetText, _ := target.(string)
			if address, isAddress := addressOf(targetText, page); isAddress {
				known[specifier] = address
			} else {
				known[specifier] = ""
			}
		}
		maps.Copy(known, loop.modules.importMap[scope])
		loop.modules.importMap[scope] = known
	}
	add("", written.Imports)
	for scope, added := range written.Scopes {
		address, isAddress := addressOf(scope, page)
		if !isAddress {
			address, _ = addressOf("./"+scope, page)
		}
		add(address, added)
	}
}

// mapImport gives the address that the import map has for a specifier, or the specifier as it is.
func (loop *loop) mapImport(specifier engine.Specifier) string {
	scopes := loop.modules.importMap
	if scopes == nil {
		return specifier.Text
	}
	importer := loop.urlOf(specifier.Importer)
	name, _ := addressOf(specifier.Text, importer)
	for _, scope := range keysCovering(scopes, importer) {
		if keys := keysCovering(scopes[scope], name); len(keys) > 0 {
			key := keys[0]
			if scopes[scope][key] == "" {
				panic(loop.realm.NewError("TypeError", "Failed to resolve module specifier %q. Import Map: %q matches with %q but is blocked by a null value", specifier.Text, name, key))
			}
			return scopes[scope][key] + name[len(key):]
		}
	}
	return specifier.Text
}

// keysCovering lists the keys that are a name or a folder above it, the longest first.
func keysCovering[Value any](rules map[string]Value, name string) []string {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(rules)), func(key string) bool {
		return key != name && key != "" && (!strings.HasSuffix(key, "/") || !strings.HasPrefix(name, key))
	})
	slices.SortFunc(keys, func(left, right string) int { return cmp.Compare(len(right), len(left)) })
	return keys
}
