package runner

// WebAssembly makes the interpreter about this many times slower.
const slowdown = 8
