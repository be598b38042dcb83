// What is true of the window in which a developer opens a page from localhost.

module.exports = {
  opener: null,
  frameElement: null,
  isSecureContext: true,
  crossOriginIsolated: false,
  // With its developer tools installed, React does not log an advertisement for them ahead of the program's own logs.
  __REACT_DEVTOOLS_GLOBAL_HOOK__: { isDisabled: true },
};
