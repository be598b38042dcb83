// Uses the playground as a learner would. playground_test.go runs it with a browser's name, the built
// folder, and whether to be thorough.

import assert from 'node:assert/strict';
import { eventually, launchChromium, patience, screenshot } from '../../internal/testkit/realtest/chromium.driver.mjs';
import { writeLink } from '../playground/link.ts';
import { host } from './host.driver.mjs';
import { Visitor } from './visitor.driver.mjs';

const [browserName, folder, thorough] = process.argv.slice(2);
const secondHalf = Promise.withResolvers();
const site = await host(folder, async (name, content, response) => {
  const middle = name.startsWith('server-') ? content.length >> 1 : content.length;
  response.write(content.subarray(0, middle));
  if (middle < content.length) {
    await secondHalf.promise;
  }
  response.end(content.subarray(middle));
});

const browser = await (browserName === 'firefox' ? (await import('../../internal/testkit/realtest/firefox.driver.mjs')).launchFirefox() : launchChromium());
const page = await browser.newPage();
const learner = new Visitor(page);
const faults = [];
page.setDefaultTimeout(patience);
page.on('pageerror', (error) => faults.push(String(error)));
const picture = (name, options) => screenshot(page, `playground-${browserName}-${name}`, options);

const firstHints = ['both #1 sync', 'both #5 timer', 'both #3 microtask', 'both #4 microtask', 'both #2 sync'];
const follow = async (code, more) => page.evaluate((link) => { location.hash = link; }, await writeLink({ code, kind: 'js', runtime: 'all', guess: false, ...more }));

async function guess(...logs) {
  for (const log of logs) {
    await learner.click('.pool button:enabled', log);
  }
  await learner.click('#guess .primary');
}

/** These share one page, so they run in order and stop at the first failure. */
const steps = {
  async 'the editor works while the server loads, and the progress shows'() {
    await learner.resize(1366, 768);
    await page.goto(site.address, { waitUntil: 'domcontentloaded' });
    await learner.sees('#loading-text', /[1-9]\.\d of \d+\.\d MB/);
    await picture('loading');
    await learner.typeAtTop('  ');
    secondHalf.resolve();
    await learner.sees('.hint', firstHints);
    await learner.sees('.cm-line', /^ {2}console\.log\('start'\)/);
    await learner.withControl('z');
  },

  async 'a hint explains itself to the pointer, to a press and to the keyboard'() {
    await learner.point('.hint', '#5');
    await learner.sees('.cm-tooltip', /Prints timeout[^]*microtask/);
    await picture('hover');
    await learner.click('.hint', '#1');
    await learner.sees('.cm-tooltip', /^Prints start/);
    await learner.click('#title');
    await learner.sees('.cm-tooltip', []);
    await learner.click('.cm-line .tok-string', 'end');
    await learner.point('#title');
    await learner.withControl('Enter');
    await learner.sees('.cm-tooltip', /^Prints end/);
    await page.keyboard.press('Escape');
    await learner.sees('.cm-tooltip', []);
  },

  async 'the timeline lights the running line'() {
    await learner.click('frame #next-log');
    await learner.click('frame #next-log');
    await learner.sees('frame .log .text', ['start', 'end']);
    await learner.sees('.cm-line.running', /^console\.log\('end'\)/);
    await picture('timeline');
  },

  async 'hints and the timeline follow typing, and stay through a syntax error'() {
    await learner.typeAtTop("console.log('new');\n");
    await learner.sees('.hint', ['both #1 sync', 'both #2 sync', 'both #6 timer', 'both #4 microtask', 'both #5 microtask', 'both #3 sync']);
    await learner.sees('frame .log .text', /^new\n/);
    await page.keyboard.type('= ');
    await learner.sees('#status-text', /syntax error/i);
    assert.equal((await learner.texts('.hint')).length, 6);
    await picture('syntax-error');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Backspace');
    await learner.choose('#runtime', 'node');
    await learner.sees('.hint', /^node #1 sync\n/);
  },

  async 'Back returns from an example to what was typed'() {
    await learner.click('#open-gallery');
    await picture('gallery');
    await learner.click('.example', 'A click');
    await learner.sees('.hint', ['browser #1 event', 'browser #2 microtask', 'browser #4 timer', 'browser #3 event']);
    await page.evaluate(() => history.back());
    await learner.sees('.cm-line', /^console\.log\('new'\);node #1/);
  },

  async 'the address shares the program, also with no network'() {
    await learner.sees('#offline', ['Works offline']);
    assert.equal(site.requests.filter((name) => name?.startsWith('server-')).length, 1);
    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.deepEqual(loaded.filter((address) => !address.startsWith(site.address)), []);
    site.close();
    await learner.visit(await learner.address());
    await learner.sees('.cm-line', /^console\.log\('new'\);node #1/);
  },

  async 'guess first hides the answer and explains the first mistake'() {
    await learner.openExample('Script, promise, timer');
    await learner.click('#guess-first');
    await learner.sees('.pool samp', ['start', 'timeout', 'promise 1', 'promise 2', 'end']);
    await learner.sees('.hint, #status-text, iframe', []);
    await learner.click('.pool button', 'timeout');
    await learner.click('.order button', 'timeout');
    await learner.click('.pool button', 'start');
    await picture('guess');
    await guess('end', 'timeout', 'promise 1', 'promise 2');
    await learner.sees('.verdict', /first mistake is at #3.*promise 1 \(line 8\) comes before timeout \(line 4\).*microtask/);
    await learner.sees('.hint', firstHints);
    await picture('mistake');
    await learner.click('#guess button', 'Next example');
    await learner.sees('.hint', []);
    await guess('executor', 'after resolve', 'end', 'value');
    await learner.sees('.verdict', ["That's right."]);
    await learner.click('#guess button', 'Step through');
    await learner.find('frame #next');
    await learner.click('#guess-first');
  },

  async 'a finding shows its witness and can be ignored or fixed'() {
    await learner.openExample('A stale response');
    await learner.sees('.finding', /stale-response.*older answer/);
    await learner.sees('frame #headline', /older answer/);
    await learner.click('.finding button', 'Step through');
    await learner.find('#witness');
    await learner.click('frame #end');
    await learner.sees('frame .log .text', /shows[^]*shows/);
    await learner.click('.finding summary');
    await picture('finding');
    await learner.click('.finding button', 'Ignore');
    await learner.sees('.cm-line', /loop-lsp: ignore stale-response/);
    await learner.sees('.finding', []);
    await learner.openExample('never catches');
    await learner.click('.finding button', 'await');
    await learner.sees('.cm-line', /return await fetch/);
    await learner.sees('.finding', []);
  },

  async 'a program that never ends holds up neither the page nor the next edit'() {
    await follow("console.log('a');\n/^(?=(a+)+\\1$)/.test('a'.repeat(60) + 'b');");
    await learner.sees('.cm-line', /repeat/);
    await learner.click('.cm-line', 'repeat');
    await learner.withControl('/');
    await learner.sees('.hint', ['both #1 sync']);
  },

  async 'what a shared program prints stays text'() {
    await follow("console.log('<img src=x> ![a](b.png) [c](d) `**');\nconsole.log(2);");
    await learner.sees('.cm-line', /img[^]*#2/);
    await learner.click('.hint', '#1');
    await learner.sees('.cm-tooltip', /<img src=x> !\[a\]\(b\.png\)/);
    assert.equal(await page.evaluate(() => document.querySelectorAll('.cm-tooltip :is(img, a)').length), 0);
    await page.evaluate(() => { location.hash = location.hash.slice(0, -9); });
    await learner.sees('#notice', /damaged/);
    await learner.click('#close-notice');
  },

  async 'every example has hints and a timeline'() {
    const [, count] = (await learner.texts('#count'))[0].split(' / ');
    for (let number = 2; number <= Number(count); number++) {
      await learner.click('#next-example');
      await learner.sees('#count', [`${number} / ${count}`]);
      await learner.sees('.hint', /#\d/);
      await learner.find('frame #next');
      await picture(`example-${number}`);
    }
  },

  async 'the page and the server change their language together'() {
    await learner.openExample('Script, promise, timer');
    await learner.choose('#language', 'zh');
    await learner.sees('#open-gallery', ['示例']);
    await learner.sees('frame #stage', /调用栈/);
    await learner.click('.hint', '#5');
    await learner.sees('.cm-tooltip', /微任务/);
    await picture('chinese');
    await learner.choose('#language', 'en');
  },

  async 'it fits a phone, in the dark too'() {
    await learner.click('#theme');
    await learner.openExample('The interview question');
    await learner.click('frame #next-log');
    await eventually(async () => assert.equal(await page.evaluate(() => document.querySelector('iframe').contentDocument.documentElement.dataset.theme), 'dark'));
    await picture('dark');
    await learner.click('#theme');
    await learner.resize(360, 740);
    const fits = () => eventually(async () => assert.deepEqual(await page.evaluate(() =>
      [...document.querySelectorAll('button, select, label, .hint, .cm-tooltip, iframe')]
        .filter((each) => each.checkVisibility() && (each.getBoundingClientRect().right > innerWidth || each.getBoundingClientRect().left < 0))
        .map((each) => each.outerHTML)), []));
    await learner.click('.hint', '#2');
    await learner.sees('.cm-tooltip', /Prints inner/);
    await fits();
    await picture('phone-hover');
    await learner.click('frame #next-log');
    await learner.sees('frame .log .text', /inner/);
    await picture('phone', { fullPage: true });
    await learner.click('#guess-first');
    await learner.click('.pool button', 'outer starts');
    await fits();
    await picture('phone-guess', { fullPage: true });
  },
};

/** What a quick run leaves out. In Firefox it keeps the steps that ask most of the browser itself. */
const slow = browserName === 'firefox' ? /every example|finding|guess|language|stays text|phone/ : /every example/;

try {
  for (const [name, step] of Object.entries(steps).filter(([name]) => thorough === 'true' || !slow.test(name))) {
    console.log(name);
    await step();
    assert.deepEqual(faults, []);
  }
} catch (error) {
  await picture('failure');
  console.log(faults, await learner.texts('#status-text, #loading-text'));
  throw error;
} finally {
  await browser.close();
  site.close();
}
