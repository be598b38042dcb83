// models: browser
onmessage = ({ data }) => console.log(data);
postMessage('message');
console.log('end');
