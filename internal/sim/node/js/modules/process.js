module.exports = require('native/globals').process;
