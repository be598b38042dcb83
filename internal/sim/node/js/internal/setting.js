// The program runs with an empty environment and no terminal. Nearly every package asks about both to
// choose among its defaults, so only a question from the user's own files is an assumption.
const { isPackageCalling, isPackageLoading } = require('native/loop');

/** Reports whether an answer about the setting needs an assumption. */
function isUserAsking() {
  host.outside();
  return !isPackageCalling();
}

/** Notes that the program has learnt that a stream is no terminal. */
const noteNoTerminal = () => void (isUserAsking() && host.assume('node.no-terminal'));

/** The same, for a fact that may matter to a package's work, though not to one that only stores it while it loads. */
function mayMatter() {
  host.outside();
  return !isPackageLoading();
}

module.exports = { isUserAsking, mayMatter, noteNoTerminal };
