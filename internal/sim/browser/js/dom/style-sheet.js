// A constructed style sheet, which is only its text: CSS is not applied.

const { constructedSheets } = require('dom/boxes');
const { expose } = require('interface');

class CSSStyleSheet {
  /** @param {unknown} text */
  replaceSync(text) { constructedSheets.set(this, `${text}`); }

  /** @param {unknown} text */
  replace(text) {
    this.replaceSync(text);
    return Promise.resolve(this);
  }
}

module.exports = expose({ CSSStyleSheet });
