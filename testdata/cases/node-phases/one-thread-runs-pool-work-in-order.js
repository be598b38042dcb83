// models: node node10
// With one thread in the pool, quick work waits behind slow work.
process.env.UV_THREADPOOL_SIZE = 1;
const crypto = require('crypto');
const fs = require('fs');
crypto.pbkdf2('phrase', 'salt', 20000, 64, 'sha512', () => console.log('slow hash'));
fs.stat(__filename, () => console.log('stat'));
