const { AsyncResource } = require('modules/async_hooks');
const EventEmitter = require('modules/events');

/** An emitter whose listeners see the stores of the code that made it. */
class EventEmitterAsyncResource extends EventEmitter {
  #resource = new AsyncResource();

  get asyncResource() {
    return this.#resource;
  }

  /** @param {[Events.Name, ...unknown[]]} parameters */
  emit(...parameters) {
    return Boolean(this.#resource.runInAsyncScope(super.emit, this, ...parameters));
  }

  emitDestroy() {}
}
host.guard(EventEmitterAsyncResource.prototype, 'events.EventEmitterAsyncResource', 'EventEmitterAsyncResource');

module.exports = EventEmitterAsyncResource;
