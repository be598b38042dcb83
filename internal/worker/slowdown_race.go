//go:build race

package worker

// The race detector makes the interpreter this many times slower.
const slowdown = 15
