//go:build !wasm

package document

import (
	"os"
	"syscall"
)

// readFlags opens a file without waiting, as opening a FIFO otherwise would, for a writer.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK
