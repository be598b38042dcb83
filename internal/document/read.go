package document

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"loop-lsp/internal/trace"
)

// Errors of Read and ReadFile.
var (
	ErrTooLarge   = fmt.Errorf("is larger than the limit of %d MB", trace.MaxSourceBytes>>20)
	ErrNotRegular = errors.New("is not a regular file")
)

// Read decodes a document: UTF-8, or what its byte order mark says. The mark is dropped.
func Read(reader io.Reader) (string, error) {
	decoded := transform.NewReader(reader, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	content, err := io.ReadAll(io.LimitReader(decoded, trace.MaxSourceBytes+1))
	if err != nil {
		return "", err
	}
	if len(content) > trace.MaxSourceBytes {
		return "", ErrTooLarge
	}
	return string(content), nil
}

// ReadFile reads the document with a file name of this system. An error starts with that name.
func ReadFile(name string) (string, error) {
	text, err := readRegularFile(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

func readRegularFile(name string) (string, error) {
	file, err := os.OpenFile(name, ReadFlags, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", trace.ErrIsDirectory
	case !info.Mode().IsRegular():
		return "", ErrNotRegular
	}
	return Read(file)
}
