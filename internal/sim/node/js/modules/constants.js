// The old module that holds the constants of the others in one object.
const { table } = require('native/constants');

module.exports = host.guard({ ...table('errno'), ...table('priority'), ...table('signals'), ...table('fs') }, 'constants', 'constants');
