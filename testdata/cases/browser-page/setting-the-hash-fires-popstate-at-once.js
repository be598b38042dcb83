// models: browser
// Each change of the hash fires popstate inside the assignment, and queues hashchange among the timers.
addEventListener('popstate', () => console.log('popstate', location.hash));
addEventListener('hashchange', (event) => console.log('hashchange', new URL(event.newURL).hash));
setTimeout(() => console.log('timer before'));
location.hash = 'one';
location.hash = 'one';
location = '#two';
setTimeout(() => console.log('timer after'));
console.log('script');
