// Runs the files that standard input lists, each once the loop has run dry after the one before.
// See node.go. Node 10 runs this too.

const { readFileSync } = require('fs');
const path = require('path');

const [separator, ...files] = JSON.parse(readFileSync(0, 'utf8'));
const write = process.stdout.write.bind(process.stdout);
const builtIn = new Map(process.eventNames().map((name) => [name, process.rawListeners(name)]));

function forgetListeners() {
  for (const name of process.eventNames()) {
    for (const listener of process.rawListeners(name)) {
      if (!(builtIn.get(name) || []).includes(listener)) process.removeListener(name, /** @type {() => void} */ (listener));
    }
  }
}

function startNext() {
  forgetListeners();
  const file = files.shift();
  if (file === undefined) return;
  process.once('beforeExit', () => {
    if (process.exitCode) return;
    // A program may have ended standard output, and then the next one must not start.
    write(separator, (error) => error || startNext());
  });
  // Like a main script, a lone immediate is followed by its ticks and then by its promise jobs.
  setImmediate(() => {
    process.chdir(path.dirname(file));
    require(file);
  });
}

startNext();
