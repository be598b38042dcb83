//go:build !race

package runner

import "syscall"

// limitAddressSpace makes an absurd allocation fail at once. Linux would grant it, and Go's runtime
// would then spend seconds on its bookkeeping, during which the watchdog cannot run.
func limitAddressSpace() {
	const bytes = 8 << 30
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: bytes, Max: bytes}) // It fails where the limit is lower already.
}
