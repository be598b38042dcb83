package message

import (
	"errors"

	"loop-lsp/internal/trace"
)

type reasonError struct{ reason trace.Reason }

func (err *reasonError) Error() string { return Plain(err.reason) }

// Error returns an error that a person will read. Whoever shows it says Why, in the reader's language.
func Error(reason trace.Reason) error { return &reasonError{reason} }

// Why returns the reason of an error that Error made, and the words of any other as they are.
func Why(err error) trace.Reason {
	if ours, isOurs := errors.AsType[*reasonError](err); isOurs && ours.Error() == err.Error() {
		return ours.reason
	}
	return trace.Verbatim(err.Error())
}
