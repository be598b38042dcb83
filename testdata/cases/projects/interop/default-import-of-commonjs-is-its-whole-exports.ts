// models: node
// esModuleInterop wraps plain CommonJS and JSON, and leaves a compiled module as it is.
import path from 'node:path';
import * as events from 'node:events';
import settings from './_settings.json';
import named from './_named';
import assigned = require('./_assigned');
console.log(path.basename('/a/b'), typeof events.EventEmitter, settings.delay, named(), assigned());
