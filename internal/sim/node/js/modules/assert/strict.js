module.exports = require('modules/assert').strict;
