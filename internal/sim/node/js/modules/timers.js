module.exports = host.guard(
  {
    ...require('native/timers'),
    get promises() {
      return require('modules/timers/promises');
    },
  },
  'timers',
  'timers',
);
