console.log('deferred script', document.readyState);
