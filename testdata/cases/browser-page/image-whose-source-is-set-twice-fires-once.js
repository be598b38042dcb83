// models: browser
const image = new Image();
image.onload = () => console.log('load');
image.src = '_dot.png';
image.src = '_dot.png';
console.log('end');
