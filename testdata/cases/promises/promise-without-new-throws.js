// models: browser node node10
// The executor never runs. A function of the program's own with that name is not affected.
try { Promise(() => console.log('executor')); } catch (error) { console.log(error.name); }
((Promise) => Promise('own'))(console.log);
