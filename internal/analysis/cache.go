// Package analysis turns source text into programs that the engine can run.
//
// esbuild removes types and JSX and turns async functions into generators. goja parses its output,
// and the tree is rewritten to call the engine's hooks. esbuild's source map leads back to the
// user's text. Both libraries are pinned, since neither the names of esbuild's helpers nor goja's
// tree are stable.
package analysis

import (
	"maps"
	"slices"
	"sync"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxCachedBytes is how much source the cache holds, unless one request needs more. Compiled
// code is some twenty times larger.
const maxCachedBytes = 2 << 20

// Cache keeps compiled files between requests. It serves one request at a time, whose models may run at once.
type Cache struct {
	// Stock is for whoever has idle time to refill.
	Stock   engine.Stock
	lowerer lowerer

	// mutex guards the rest. It is not held while a file is compiled.
	mutex    sync.Mutex
	entries  map[cacheKey]*cacheEntry
	bytes    int
	serial   int
	requests int
}

// cacheKey is a source without its text, so that an edited file replaces its old version.
type cacheKey engine.Source

type cacheEntry struct {
	text string
	// compiled compiles on its first call.
	compiled func() (*engine.Script, error)
	// lastRequest numbers the latest that used the entry.
	lastRequest int
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{entries: map[cacheKey]*cacheEntry{}} }

// WarmUp has esbuild parse its own helpers, which its first use would wait some milliseconds for.
func (cache *Cache) WarmUp() {
	cache.lowerer.lower(engine.Source{Text: ";", Language: trace.JavaScript})
}

// Loader returns a loader for one request that reads through files. It asks for each path once, so
// that every run of an exploration sees the same workspace.
func (cache *Cache) Loader(files trace.Files) engine.Loader { return cache.Loaders(files, 1)[0] }

// Loaders is Loader for some goroutines, which share what they read and compile.
func (cache *Cache) Loaders(files trace.Files, count int) []engine.Loader {
	cache.trim()
	cache.requests++
	files = remember(files)
	loaders, used := make([]engine.Loader, count), map[engine.Source]*cacheEntry{}
	for index := range loaders {
		loaders[index] = &loader{cache: cache, Files: files, project: project.New(files), used: used}
	}
	return loaders
}

type loader struct {
	trace.Files
	cache   *Cache
	project *project.Project
	// used holds this request's entries, among which one path may have several texts.
	used map[engine.Source]*cacheEntry
}

func (loader *loader) Project() *project.Project { return loader.project }

func (loader *loader) Stock() *engine.Stock { return &loader.cache.Stock }

func (*loader) Pause() {}

func (loader *loader) Compile(source engine.Source) (*engine.Script, error) {
	return loader.find(source).compiled()
}

func (loader *loader) find(source engine.Source) *cacheEntry {
	loader.cache.mutex.Lock()
	defer loader.cache.mutex.Unlock()
	if source.Kind == engine.Builtin {
		return loader.cache.find(source)
	}
	entry := loader.used[source]
	if entry == nil {
		entry = loader.cache.find(source)
		entry.lastRequest, loader.used[source] = loader.cache.requests, entry
	}
	return entry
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
	serial := cache.serial
	entry = &cacheEntry{text: source.Text, compiled: sync.OnceValues(func() (*engine.Script, error) { return compile(source, serial, &cache.lowerer) })}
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

// trim drops what has gone unused longest. It spares the latest request's, which the next edit needs again.
func (cache *Cache) trim() {
	if cache.bytes <= maxCachedBytes {
		return
	}
	byAge := func(left, right cacheKey) int {
		return cache.entries[left].lastRequest - cache.entries[right].lastRequest
	}
	for _, key := range slices.SortedFunc(maps.Keys(cache.entries), byAge) {
		if entry := cache.entries[key]; cache.bytes > maxCachedBytes && key.Kind != engine.Builtin && entry.lastRequest < cache.requests {
			cache.bytes -= cost(key, entry)
			delete(cache.entries, key)
		}
	}
}
