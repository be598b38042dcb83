module.exports = require('modules/dns').promises;
