//go:build !wasm

package document

import (
	"os"
	"syscall"
)

// ReadFlags opens a file without waiting, as opening a FIFO otherwise would, for a writer.
const ReadFlags = os.O_RDONLY | syscall.O_NONBLOCK
