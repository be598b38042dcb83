await new Promise((resolve) => setTimeout(resolve, 150));
onmessage = ({ data }) => postMessage(data);
postMessage(`ready${location.search}`);
