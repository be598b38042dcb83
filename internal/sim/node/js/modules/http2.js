// Packages read the names of the pseudo-headers as they load. The protocol is not modelled.
module.exports = host.guard({ constants: require('native/constants').table('http2') }, 'http2', 'http2');
