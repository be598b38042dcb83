//go:build race

package runner

// The race detector makes the interpreter this many times slower.
const slowdown = 15
