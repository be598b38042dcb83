const view = () => <b>hello</b>;
const delay: number = 5;
setTimeout(() => console.log('typed'), delay);
