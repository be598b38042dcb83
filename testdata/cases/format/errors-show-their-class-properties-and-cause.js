// models: node
// Errors print their class, properties and cause. With no frames kept, Node brackets them.
Error.stackTraceLimit = 0;
const { log } = console;
class Plain extends Error {}
class HttpError extends Error {}
class Named extends Error { constructor(message) { super(message); this.name = 'Named'; this.status = 400; } }
log(new Error('boom'), new TypeError(), new Plain('a'), new HttpError('b'), new Named('c'));
log(new Error('outer', { cause: new RangeError('inner') }), Object.assign(new Error('coded'), { code: 'E' }));
log(new AggregateError([new Error('one'), 2], 'all'), { nested: new Error('two\nlines') }, [new Error('listed')]);
log(Object.assign(new Error('gone'), { stack: '' }), Object.assign(new Error('own'), { stack: 'custom\n    at somewhere' }));
function Legacy(message) { this.message = message; Error.captureStackTrace(this); }
Legacy.prototype = Object.create(Error.prototype, { constructor: { value: Legacy } });
log(new Legacy('old').stack, new Error('text').stack);
