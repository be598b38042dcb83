//go:build !race && !wasm

package runner

const slowdown = 1
