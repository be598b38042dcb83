// A person at the playground. It uses only what Playwright and Puppeteer both have.

import assert from 'node:assert/strict';
import { eventually } from '../../internal/testkit/realtest/chromium.driver.mjs';

/** Runs in the page. A selector that starts with "frame " looks inside the timeline. */
function describe([selector, text, wanted]) {
  const frame = selector.startsWith('frame ') ? document.querySelector('iframe') : undefined;
  const root = frame === undefined ? document : frame?.contentDocument;
  const found = [...root?.querySelectorAll(selector.replace(/^frame /, '')) ?? []].filter((each) => each.checkVisibility({ visibilityProperty: true }) && each.textContent.includes(text));
  if (wanted === 'texts') {
    return found.map((each) => each.textContent);
  }
  found[0]?.scrollIntoView({ block: 'nearest' });
  const [box, origin] = [found[0]?.getBoundingClientRect(), frame?.getBoundingClientRect() ?? { x: 0, y: 0 }];
  return box && { x: origin.x + box.x + box.width / 2, y: origin.y + box.y + box.height / 2 };
}

export class Visitor {
  constructor(page) {
    this.page = page;
  }

  texts(selector) {
    return this.page.evaluate(describe, [selector, '', 'texts']);
  }

  /** Waits until the visible matches of a selector have these texts, or together match a pattern. */
  sees(selector, wanted) {
    return eventually(async () => {
      const texts = await this.texts(selector);
      return wanted instanceof RegExp ? assert.match(texts.join('\n'), wanted) : assert.deepEqual(texts, wanted);
    });
  }

  find(selector, text = '') {
    return eventually(async () => await this.page.evaluate(describe, [selector, text, 'middle']) ?? assert.fail(`Nothing is ${selector} with "${text}".`));
  }

  async click(selector, text) {
    const { x, y } = await this.find(selector, text);
    await this.page.mouse.click(x, y);
  }

  async point(selector, text) {
    const { x, y } = await this.find(selector, text);
    await this.page.mouse.move(x, y, { steps: 2 });
  }

  choose(selector, value) {
    return this.page.selectOption?.(selector, value) ?? this.page.select(selector, value);
  }

  resize(width, height) {
    return this.page.setViewportSize?.({ width, height }) ?? this.page.setViewport({ width, height });
  }

  async withControl(key) {
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  async typeAtTop(text) {
    await this.click('.cm-line');
    await this.withControl('Home');
    await this.page.keyboard.type(text);
  }

  async openExample(title) {
    await this.click('#open-gallery');
    await this.click('.example', title);
    await this.sees('#title', new RegExp(title));
  }

  address() {
    return this.page.evaluate(() => location.href);
  }

  /** Loads an address afresh, also one that differs from the current one only after the #. */
  visit(address) {
    // Firefox sometimes aborts such a navigation.
    return eventually(async () => {
      await this.page.goto('about:blank');
      await this.page.goto(address);
    });
  }
}
