const { readFile } = require('fs/promises');
const reads = Array.from({ length: 10 }, () => readFile(__filename, 'utf8'));
Promise.all(reads).then((texts) => console.log('read', texts.length));
