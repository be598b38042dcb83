package document

import "os"

// ReadFlags opens a file. WebAssembly has nothing that could make it wait.
const ReadFlags = os.O_RDONLY
