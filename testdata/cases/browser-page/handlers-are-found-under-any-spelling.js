// models: browser
// An on… property is there however the program comes to it, a declaration included.
var onpageshow = () => console.log('pageshow');
window[['on', 'mess', 'age'].join('')] = () => console.log('message');
self['ONLOAD'.toLowerCase()] = () => postMessage(0);
console.log('ontoggle' in document.body, 'onnothing' in window, String(window.onresize));
