const fs = require('fs');
const texts = [];
for (let index = 0; index < 10; index++) {
  fs.readFile(__filename, (error, text) => {
    if (error) throw error;
    texts.push(text);
    if (texts.length === 10) console.log('all read');
  });
}
