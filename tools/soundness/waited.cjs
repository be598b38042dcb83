// Goes in front of a program, and has it print last how many nanoseconds its thread waited for a core.
{
  const { readFileSync, writeSync } = require('fs');
  const waited = () => Number(readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[1]);
  process.on('exit', () => writeSync(1, `${waited() - before}\n`));
  const before = waited();
}
