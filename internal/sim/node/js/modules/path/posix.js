module.exports = require('modules/path');
