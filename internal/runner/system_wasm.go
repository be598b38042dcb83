package runner

import (
	"os"
	"time"
)

// WebAssembly starts no worker. These only let the package build there.

func standardInput() *os.File { return os.Stdin }

func processorTime() time.Duration { return 0 }
