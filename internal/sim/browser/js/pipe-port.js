// Chromium's message port is a pipe with a watcher. Only the first message queues a task at once. When
// that has run, the port queues one for each message that came meanwhile.

const { getHandler, setHandler } = require('event-target');
const tasks = require('native/tasks');
const { End, endOf } = require('port-end');

class PipeEnd extends End {
  isWatching = true;

  wake() {
    if (!this.isStarted || !this.isWatching || this.queue.length === 0) return;
    this.isWatching = false;
    tasks.message(this.api, () => this.read());
  }

  read() {
    this.deliver();
    if (this.queue.length === 0) this.isWatching = true;
    for (; !this.isClosed && this.scheduled < this.queue.length; this.scheduled++) {
      tasks.message(this.api, () => {
        this.scheduled--;
        this.read();
      });
    }
  }
}

/** The browser's main process passes broadcasts on. */
const askForBroadcast = require('in-order').newPipe('message', 0, 10);

class BroadcastEnd extends End {
  isStarted = true;

  wake() { askForBroadcast(this.api, () => this.deliver()); }
}

const members = {
  get onmessage() { return getHandler(this, 'message'); },
  set onmessage(handler) {
    setHandler(this, 'message', handler);
    endOf(this).start();
  },
};

module.exports = { End: PipeEnd, members, broadcastMembers: {}, openBroadcast: (/** @type {End['port']} */ channel) => new BroadcastEnd(channel, 'BroadcastChannel') };
