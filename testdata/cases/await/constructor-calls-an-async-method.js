// models: browser node node10
class Store {
  constructor() {
    this.load();
    console.log('constructed');
  }

  async load() {
    console.log('loading');
    await null;
    console.log('loaded');
  }
}
new Store();
try {
  new (async function later() {})();
} catch (error) {
  console.log(error.name);
}
