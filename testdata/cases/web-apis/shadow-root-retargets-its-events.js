// models: browser
// Outside a shadow root, an event seems to come from its host, and only a composed one gets there.
const template = document.createElement('template');
template.innerHTML = '<x-leaf></x-leaf><button><slot></slot></button>';
customElements.define('x-leaf', class extends HTMLElement {
  connectedCallback() { console.log('leaf', this.getRootNode().host.localName); }
});
customElements.define('x-card', class extends HTMLElement {
  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(template.content.cloneNode(true));
  }
  connectedCallback() { console.log('card'); }
});
const card = document.body.appendChild(document.createElement('x-card'));
const button = card.shadowRoot.querySelector('button');
for (const target of [button, card, document.body]) {
  for (const type of ['click', 'private']) target.addEventListener(type, (event) => console.log(type, target.localName, event.target.localName, event.eventPhase));
}
button.click();
button.dispatchEvent(new Event('private', { bubbles: true }));
card.appendChild(document.createElement('i')).click();
