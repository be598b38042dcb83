const { ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController, ReadableByteStreamController } = require('streams/readable');
const { WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController } = require('streams/writable');
const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require('streams/queue');

module.exports = host.guard({
  ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController, ReadableByteStreamController,
  WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController, ByteLengthQueuingStrategy, CountQueuingStrategy,
  ...require('streams/transform'),
}, 'stream/web', 'stream/web');
