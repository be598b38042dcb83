// models: browser
customElements.define('a-card', class extends HTMLElement {
  connectedCallback() { console.log('connected', this.ownerDocument === document); }
  disconnectedCallback() { console.log('disconnected'); }
  adoptedCallback(before) { console.log('adopted', before === document); }
});
const card = document.body.appendChild(document.createElement('a-card'));
document.implementation.createHTMLDocument().body.append(card);
document.body.append(card);
console.log('end');
