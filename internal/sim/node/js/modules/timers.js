const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = require('native/timers');

module.exports = host.guard(
  {
    setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate,
    get promises() {
      return require('modules/timers/promises');
    },
  },
  'timers',
  'timers',
);
