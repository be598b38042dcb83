// What Node adds to `performance`.
const { performance } = require('performance');

/** Servers take a first reading as they start, so only a look at the figures is an assumption. */
function eventLoopUtilization() {
  const figures = { idle: 0, active: host.peek(), utilization: 1 };
  /** @param {number} value */
  const invented = (value) => () => (host.assume('node.invented-value', { name: 'eventLoopUtilization()' }), value);
  return require('internal/lazily')({}, Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, invented(value)])));
}

Object.defineProperty(performance, 'eventLoopUtilization', { value: eventLoopUtilization, writable: true, configurable: true });

module.exports = { performance, eventLoopUtilization };
