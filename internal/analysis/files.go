package analysis

import (
	"sync"

	"loop-lsp/internal/trace"
)

// rememberedFiles answers a repeated question from memory, and passes on one new question at a time.
type rememberedFiles struct {
	readFile, readSettings func(string) ([]byte, error)
	stat                   func(string) (trace.FileInfo, error)
	readDirectory          func(string) ([]trace.FileInfo, error)
}

func remember(files trace.Files) trace.Files {
	mutex := &sync.Mutex{}
	return rememberedFiles{
		memoize(mutex, files.ReadFile), memoize(mutex, files.ReadSettings), memoize(mutex, files.Stat), memoize(mutex, files.ReadDirectory),
	}
}

func (files rememberedFiles) ReadFile(path string) ([]byte, error) { return files.readFile(path) }
func (files rememberedFiles) ReadSettings(path string) ([]byte, error) {
	return files.readSettings(path)
}
func (files rememberedFiles) Stat(path string) (trace.FileInfo, error) { return files.stat(path) }
func (files rememberedFiles) ReadDirectory(path string) ([]trace.FileInfo, error) {
	return files.readDirectory(path)
}

func memoize[Value any](mutex *sync.Mutex, ask func(string) (Value, error)) func(string) (Value, error) {
	type answer struct {
		value Value
		err   error
	}
	answers := map[string]answer{}
	return func(path string) (Value, error) {
		mutex.Lock()
		defer mutex.Unlock()
		known, ok := answers[path]
		if !ok {
			known.value, known.err = ask(path)
			answers[path] = known
		}
		return known.value, known.err
	}
}
