//go:build !linux || race

package runner

// limitAddressSpace does nothing: other systems have no such limit, and the race detector needs all
// of the space.
func limitAddressSpace() {}
