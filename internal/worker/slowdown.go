//go:build !race

package worker

const slowdown = 1
