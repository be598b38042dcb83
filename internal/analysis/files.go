package analysis

import "loop-lsp/internal/trace"

// rememberedFiles answers a repeated question from memory.
type rememberedFiles struct {
	// Files answers for the settings, which the project remembers.
	trace.Files
	readFile      func(string) ([]byte, error)
	stat          func(string) (trace.FileInfo, error)
	readDirectory func(string) ([]trace.FileInfo, error)
}

func remember(files trace.Files) trace.Files {
	return rememberedFiles{files, memoize(files.ReadFile), memoize(files.Stat), memoize(files.ReadDirectory)}
}

func (files rememberedFiles) ReadFile(path string) ([]byte, error)     { return files.readFile(path) }
func (files rememberedFiles) Stat(path string) (trace.FileInfo, error) { return files.stat(path) }
func (files rememberedFiles) ReadDirectory(path string) ([]trace.FileInfo, error) {
	return files.readDirectory(path)
}

func memoize[Value any](ask func(string) (Value, error)) func(string) (Value, error) {
	type answer struct {
		value Value
		err   error
	}
	answers := map[string]answer{}
	return func(path string) (Value, error) {
		known, ok := answers[path]
		if !ok {
			known.value, known.err = ask(path)
			answers[path] = known
		}
		return known.value, known.err
	}
}
