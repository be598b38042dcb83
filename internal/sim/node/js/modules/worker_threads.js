const { MessageChannel, MessagePort } = require('message-channel');

module.exports = host.guard({ MessageChannel, MessagePort, isMainThread: true, parentPort: null, threadId: 0, workerData: null }, 'worker_threads', 'worker_threads');
