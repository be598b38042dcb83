// models: browser
// A frame with no address fires load at once, and has a document of its own.
const frame = document.createElement('iframe');
frame.onload = () => console.log('load');
document.body.append(frame);
const { contentWindow, contentDocument } = frame;
contentDocument.body.innerHTML = '<p id="inner">text</p>';
contentWindow.onmessage = (event) => console.log('frame got', event.data, event.source === window);
contentWindow.postMessage('hello', '*');
console.log(contentDocument.getElementById('inner').ownerDocument === contentDocument, contentWindow.parent === window, frames[0] === contentWindow, frames.length);
