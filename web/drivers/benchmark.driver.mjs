// Measures the figures of docs/playground.md in Chromium: node web/drivers/benchmark.driver.mjs dist/playground

import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, patience } from '../../internal/testkit/realtest/chromium.driver.mjs';
import { writeLink } from '../playground/link.ts';
import { host } from './host.driver.mjs';
import { Visitor } from './visitor.driver.mjs';

const site = await host(process.argv[2]);
const browser = await launchChromium();
const page = await (await browser.newContext({ viewport: { width: 1366, height: 768 } })).newPage();
const learner = new Visitor(page);
page.setDefaultTimeout(patience);
let workers = 0;
page.on('worker', () => workers++);

// The page keeps its own time, from the key to the frame that follows the change of its hints.
await page.addInitScript(() => {
  window.marks = {};
  const labels = () => [...document.querySelectorAll('.hint')].map((hint) => hint.textContent).join();
  let pending;
  window.nextHints = () => new Promise((resolve) => { pending = { resolve, before: labels(), since: performance.now() }; });
  addEventListener('keydown', ({ timeStamp }) => { Object.assign(pending ?? {}, { since: timeStamp }); }, true);
  new MutationObserver(() => {
    for (const selector of ['.cm-line', '.hint', 'iframe'].filter((selector) => document.querySelector(selector))) {
      window.marks[selector] ??= Math.round(performance.now());
    }
    if (pending && ![pending.before, ''].includes(labels())) {
      const { resolve, since } = pending;
      pending = undefined;
      requestAnimationFrame(() => resolve(Math.round(performance.now() - since)));
    }
  }).observe(document, { childList: true, subtree: true, characterData: true });
});

const devTools = await browser.newBrowserCDPSession();

/** Returns the milliseconds that the page's threads have run, which a busy machine changes far less than the wall's. */
async function processorTime() {
  const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
  return Math.round(1000 * processInfo.filter(({ type }) => type === 'renderer').reduce((sum, { cpuTime }) => sum + cpuTime, 0));
}

async function timeOfHints(act) {
  await page.evaluate(() => { window.measured = window.nextHints(); });
  await act();
  return page.evaluate(() => window.measured);
}

for (const visit of ['first visit', 'later visit']) {
  await page.goto('about:blank');
  const before = await processorTime();
  await page.goto(site.address);
  await page.locator('.hint').first().waitFor();
  const processor = await processorTime() - before;
  await page.locator('iframe').waitFor();
  await page.locator('#offline').waitFor();
  console.log(visit, 'ms until', await page.evaluate(() => window.marks), { processor });
}

/** Each key comments a first log out or in, which moves every other. */
async function edit(name, count, pause) {
  await learner.typeAtTop("console.log('x');\n");
  await page.keyboard.press('ArrowUp');
  await learner.sees('.cm-line', /^console\.log\('x'\);\w+ #1/);
  await sleep(1000);
  const [times, before, workersBefore] = [[], await processorTime(), workers];
  for (let index = 0; index < count; index++) {
    times.push(await timeOfHints(() => page.keyboard.press('Control+/')));
    await sleep(pause);
  }
  times.sort((a, b) => a - b);
  const processor = Math.round((await processorTime() - before) / count);
  console.log(name, { median: times[count >> 1], ninthDecile: times[Math.floor(count * 0.9)], worst: times.at(-1), processor, replaced: workers - workersBefore });
}

await edit('the first example', 30, 50);
await learner.openExample('The phases of the loop');
await edit('the phases, which use fs', 30, 50);
await learner.openExample('The interview question');
await edit('each key while the timeline is being drawn', 20, 400);

for (const program of process.argv.includes('--unkind') ? [
  'for (let i = 0; i < 1000; i++) setTimeout(() => console.log(i));',
  'while (true) Math.random();',
  "/^(?=(a+)+\\1$)/.test('a'.repeat(60) + 'b');",
] : []) {
  await learner.openExample('A click');
  await learner.sees('.hint', /event/);
  const link = await writeLink({ code: `console.log(0);\n${program}`, kind: 'js', runtime: 'all', guess: false });
  const before = await processorTime();
  const wall = await timeOfHints(() => page.evaluate((hash) => { location.hash = hash; }, link));
  console.log(program, { wall, processor: await processorTime() - before }, await learner.texts('#status-text'));
}
await browser.close();
site.close();
