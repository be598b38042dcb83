// models: browser
const { body } = new DOMParser().parseFromString('<p>one<!--note--><b><u></u></b></p><i>two</i>', 'text/html');
const filter = (node) => (node.nodeName === 'B' ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
const walker = document.createTreeWalker(body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT, filter);
while (walker.nextNode()) console.log(walker.currentNode.nodeName);
console.log(walker.currentNode.firstChild.splitText(1).data, walker.currentNode.childNodes.length);
