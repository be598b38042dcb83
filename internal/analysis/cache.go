// Package analysis turns source text into programs that the engine can run.
//
// esbuild removes types and JSX and turns async functions into generators. goja parses its output,
// and the tree is rewritten to call the engine's hooks. esbuild's source map leads back to the
// user's text. Both libraries are pinned, since neither the names of esbuild's helpers nor goja's
// tree are stable.
package analysis

import (
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxCachedBytes is how much of the user's source the cache holds before it starts afresh.
// Compiled code is some thirty times larger.
const maxCachedBytes = 512 << 10

// Cache keeps compiled files between requests. It serves one request at a time.
type Cache struct {
	entries  map[cacheKey]*cacheEntry
	bytes    int
	serial   int
	lowering lowering
}

// cacheKey is a source without its text, so that an edited file replaces its old version.
type cacheKey engine.Source

type cacheEntry struct {
	text   string
	script *engine.Script
	err    error
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{entries: map[cacheKey]*cacheEntry{}} }

// Loader returns a loader for one request that reads through files. It asks for each path once, so
// that every run of an exploration sees the same workspace.
func (cache *Cache) Loader(files trace.Files) engine.Loader {
	return &loader{cache: cache, Files: remember(files)}
}

type loader struct {
	trace.Files
	cache *Cache
	// used holds this request's entries, which must outlive a purge of the cache.
	used map[engine.Source]*cacheEntry
}

func (loader *loader) Compile(source engine.Source) (*engine.Script, error) {
	if source.Kind == engine.Builtin {
		entry := loader.cache.find(source)
		return entry.script, entry.err
	}
	entry := loader.used[source]
	if entry == nil {
		if loader.used == nil {
			loader.used = map[engine.Source]*cacheEntry{}
			loader.cache.trim()
		}
		entry = loader.cache.find(source)
		loader.used[source] = entry
	}
	return entry.script, entry.err
}

func (cache *Cache) find(source engine.Source) *cacheEntry {
	key := cacheKey(source)
	key.Text = ""
	entry := cache.entries[key]
	if entry != nil && entry.text == source.Text {
		return entry
	}
	if entry != nil {
		cache.bytes -= cost(key, entry)
	}
	cache.serial++
	entry = &cacheEntry{text: source.Text}
	entry.script, entry.err = compile(source, cache.serial, &cache.lowering)
	cache.entries[key] = entry
	cache.bytes += cost(key, entry)
	return entry
}

func cost(key cacheKey, entry *cacheEntry) int {
	const perEntry = 256
	if key.Kind == engine.Builtin {
		return 0
	}
	return perEntry + len(entry.text)
}

func (cache *Cache) trim() {
	if cache.bytes <= maxCachedBytes {
		return
	}
	for key := range cache.entries {
		if key.Kind != engine.Builtin {
			delete(cache.entries, key)
		}
	}
	cache.bytes = 0
}
