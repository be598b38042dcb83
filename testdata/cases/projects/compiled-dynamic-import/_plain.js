console.log('plain');
module.exports = { name: 'plain' };
