// models: browser node
fetch = async () => 'mocked';
const realTimeout = setTimeout;
setTimeout = (callback) => realTimeout(() => callback('wrapped'));
setTimeout(console.log);
console.log(await fetch('/data'));
