// Checks that the page fits at every step and size, in Chromium or in Firefox. timeline_test.go makes the pages and runs it.

import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, patience, screenshot } from '../testkit/realtest/chromium.driver.mjs';
import { launchFirefox } from '../testkit/realtest/firefox.driver.mjs';

const [pages, engine] = process.argv.slice(2);
const sizes = [[360, 740], [390, 844], [640, 720], [1024, 768], [1280, 720], [1920, 1080]];

// Scrollbars take room, as they do for most readers.
const browser = engine === 'firefox'
  ? await launchFirefox({ 'ui.prefersReducedMotion': 1, 'widget.gtk.overlay-scrollbars.enabled': false })
  : await launchChromium({ ignoreDefaultArgs: ['--hide-scrollbars'] });
after(() => browser.close());
const page = await (engine === 'firefox' ? browser.newPage() : browser.newPage({ reducedMotion: 'reduce' }));
page.setDefaultTimeout(patience);
const open = (program) => page.goto(pathToFileURL(path.join(pages, `${program}.html`)).href);
const resize = (width, height) => (page.setViewport ?? page.setViewportSize).call(page, { width, height });

/** Steps through the page, and lists each text that covers another, or is cut off with no way to see the rest. */
function findMisfits() {
  const misfits = new Map();
  const name = (element) => `${element.parentElement.classList[0] ?? ''} ${element.classList[0] ?? element.tagName}`.trim();
  const common = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const measures = (box, width, height) => box.right - box.left > width && box.bottom - box.top > height;
  const slider = document.querySelector('.track input');
  for (let step = 0; step <= Number(slider.max); step++) {
    const note = (misfit) => misfits.has(misfit) || misfits.set(misfit, step + 1);
    const frames = new Map();
    const frameOf = (element) => {
      if (!frames.has(element)) {
        const { overflowX, overflowY, textOverflow, scrollbarWidth } = getComputedStyle(element);
        const scrolls = (overflow) => overflow === 'auto' && scrollbarWidth !== 'none';
        const isFrame = overflowX !== 'visible' || element.matches('.panel, .card, .frame, .name, button');
        frames.set(element, isFrame && { box: element.getBoundingClientRect(), sideways: scrolls(overflowX) || textOverflow === 'ellipsis', down: scrolls(overflowY) });
      }
      return frames.get(element);
    };
    /** Returns what the frames around an element leave of one of its boxes. */
    const visiblePart = (element, box) => {
      for (let outer = element; outer !== document.body && measures(box, 0, 0); outer = outer.parentElement) {
        const frame = frameOf(outer);
        if (frame) {
          const left = common(box, frame.box);
          // The box of a text is a little higher than its letters.
          if ((!frame.sideways && left.right - left.left < box.right - box.left - 1) || (!frame.down && left.bottom - left.top < box.bottom - box.top - 3)) {
            note(`${name(element)} is cut off by ${name(outer)}`);
          }
          box = left;
        }
      }
      return box;
    };

    const texts = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [element, range] = [node.parentElement, new Range()];
      if (node.data.trim() && !element.closest('#announcer, select, script, noscript, title') && element.checkVisibility({ visibilityProperty: true })) {
        range.selectNode(node);
        texts.push(...[...range.getClientRects()].map((box) => ({ node, element, box: visiblePart(element, box) })).filter(({ box }) => measures(box, 0, 0)));
      }
    }
    for (const [index, { node, element, box }] of texts.entries()) {
      const covered = texts.find((other, otherIndex) => otherIndex < index && other.node !== node && measures(common(box, other.box), 1.5, 3));
      if (covered) {
        note(`${name(element)} covers ${name(covered.element)}`);
      }
    }

    // These must be seen whole, without scrolling. In a column, the stack and the queues may lie further down the page.
    for (const selector of ['.source .call', '.sentence span', '.frames > :first-child', '.card.fresh', '.log:last-child .badge']) {
      const [element] = document.querySelectorAll(selector);
      const box = element?.getBoundingClientRect();
      if (box && !measures(common(visiblePart(element, box), { ...box.toJSON(), bottom: element.closest('.machine, .queues') && innerWidth < 1000 ? Infinity : innerHeight }), box.width - 2, box.height - 3)) {
        note(`${selector} is out of sight`);
      }
    }
    if (document.documentElement.scrollWidth > document.documentElement.clientWidth) {
      note('the page scrolls sideways');
    }
    if (document.querySelector('.line').getBoundingClientRect().height < innerHeight / 45) {
      note('the text is tiny');
    }
    document.querySelector('#next').click();
  }
  return [...misfits].map(([misfit, step]) => `step ${step}: ${misfit}`);
}

for (const program of ['crowded.js', 'chinese', 'node.js', 'witness']) {
  test(`${program}: at no step and no size does anything overlap or get cut off`, async () => {
    await open(program);
    const found = [];
    for (const [width, height] of sizes) {
      await resize(width, height);
      await page.keyboard.press('Home');
      found.push(...(await page.evaluate(findMisfits)).map((misfit) => `${width}×${height}, ${misfit}`));
      await page.evaluate(() => {
        const slider = document.querySelector('.track input');
        slider.value = slider.max / 5;
        slider.dispatchEvent(new Event('input'));
      });
      await screenshot(page, `fit-${engine}-${program}-${width}`);
    }
    assert.deepEqual(found, []);
  });
}

test('from a menu, the arrows step and Space plays, and a reload keeps the step', async () => {
  await resize(1280, 720);
  await open('race.js');
  const state = () => page.evaluate(() => [document.querySelector('.orders').selectedIndex, Number(document.querySelector('.track input').value)]);
  await page.focus('.orders');
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await state(), [1, 1]);
  await page.reload();
  assert.deepEqual(await state(), [1, 1]);
  await page.focus('#speed');
  await page.keyboard.press('Space');
  await page.waitForFunction(() => document.querySelector('.track input').value > 2);
  assert.equal(await page.evaluate(() => document.querySelector('select:open')), null);
});
