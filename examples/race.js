// Whether the timer is due on the loop's first look at the clock depends on the machine.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

// Output (the order may vary): timeout, immediate
