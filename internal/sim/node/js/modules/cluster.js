// Packages ask which process they are in. It is the first, and can start no other.
const EventEmitter = require('modules/events');

const facts = { isPrimary: true, isMaster: true, isWorker: false, workers: {}, settings: {}, SCHED_NONE: 1, SCHED_RR: 2, schedulingPolicy: 2 };

module.exports = host.guard(Object.assign(new EventEmitter(), facts), 'cluster', 'cluster');
