package document

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Errors of ReadExactly and Rewrite.
var (
	ErrEncoding = errors.New("is not valid UTF-8")
	ErrChanged  = errors.New("has changed since it was read")
)

// ReadExactly is ReadFile for a command that must not pass a file that it misread. ReadFile puts
// U+FFFD for a byte that is not UTF-8, and takes UTF-16 without a mark for text with NULs in it.
func ReadExactly(name string) (string, error) {
	text, err := ReadFile(name)
	if err != nil {
		return "", err
	}
	if strings.ContainsRune(text[:min(2, len(text))], 0) {
		return "", fmt.Errorf("%s: %w", name, ErrEncoding)
	}
	if strings.ContainsRune(text, '\uFFFD') {
		if _, err := encodingOf(name, text); err != nil {
			return "", fmt.Errorf("%s: %w", name, ErrEncoding)
		}
	}
	return text, nil
}

// encodingOf finds the encoding, of those that Read knows, in which a file holds exactly a text.
func encodingOf(name, text string) (encoding.Encoding, error) {
	saved, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	for _, candidate := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if encoded, err := candidate.NewEncoder().Bytes([]byte(text)); err == nil && bytes.Equal(encoded, saved) {
			return candidate, nil
		}
	}
	return nil, ErrChanged
}

// Rewrite gives a file that still holds one text another, whole or not at all. The file keeps its
// encoding and its mode, a link stays a link, and a file that is read-only is left alone.
func Rewrite(name, before, after string) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	saved, err := encodingOf(name, before)
	if err != nil {
		return err
	}
	content, err := saved.NewEncoder().Bytes([]byte(after))
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return os.ErrPermission
	}
	draft, err := os.CreateTemp(filepath.Dir(name), ".loop-lsp-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), name)
}
