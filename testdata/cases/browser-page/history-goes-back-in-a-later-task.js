// models: browser
// pushState fires nothing. Going back fires popstate later, and then hashchange.
onpopstate = (event) => console.log('popstate', JSON.stringify(event.state), location.hash);
onhashchange = (event) => console.log('hashchange', new URL(event.newURL).hash);
history.replaceState({ step: 0 }, '', '#start');
history.pushState({ step: 1 }, '', '#next');
history.back();
Promise.resolve().then(() => console.log('microtask'));
console.log('still at', location.hash, history.state.step);
