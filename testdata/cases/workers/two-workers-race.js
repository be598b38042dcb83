// models: browser
// races: browser
// Either of two workers may answer first.
const start = (body, options) => new Worker(URL.createObjectURL(new Blob([`(${body})()`], { type: 'text/javascript' })), options);
for (const name of ['one', 'two']) start(function () { postMessage(self.name); }, { name }).onmessage = ({ data }) => console.log(data);
console.log('page script');
