// models: browser
// Handling a rejection that has been reported queues a task, behind the handler's microtask.
onunhandledrejection = ({ promise }) => {
  console.log('unhandled');
  setTimeout(() => {
    promise.catch(() => console.log('caught'));
    setTimeout(() => console.log('timer'), 0);
  }, 0);
};
onrejectionhandled = () => console.log('handled after all');
Promise.reject(new Error('forgotten'));
