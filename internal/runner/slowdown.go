//go:build !race

package runner

const slowdown = 1
