// models: browser
// Constants and tests of features stand on the classes.
console.log(Node.PROCESSING_INSTRUCTION_NODE, Node.CDATA_SECTION_NODE, Range.END_TO_START, KeyboardEvent.DOM_KEY_LOCATION_NUMPAD);
console.log(HTMLMediaElement.HAVE_ENOUGH_DATA, HTMLVideoElement.NETWORK_IDLE, DOMException.VALIDATION_ERR, Object.keys(FileReader).join());
console.log(HTMLScriptElement.supports('importmap'), new Image() instanceof Image, document.body instanceof Image);
