const { createRequire, isBuiltin } = require('native/resolution');

module.exports = host.guard({ createRequire, isBuiltin }, 'module', 'module');
