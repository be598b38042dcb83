// Package analysis turns source text into programs that the engine can run.
package analysis

import (
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// Cache keeps compiled files between requests. It serves one request at a time.
type Cache struct{}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{} }

// Loader returns a loader for one request that reads through files.
func (cache *Cache) Loader(files trace.Files) engine.Loader { return files }
