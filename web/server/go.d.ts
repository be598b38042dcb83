// Go's glue for JavaScript, which the build takes from the installed Go. It only defines globals.
declare module 'go/wasm_exec.js';
