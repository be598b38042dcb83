// Loads the pages that standard input lists, and prints what each logged. See chromium.go.

import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, patience } from '../realtest/chromium.driver.mjs';

/** Runs in the page before its own scripts. The real console would send each log to this process. */
function listen() {
  const outcome = { lines: [], threw: false };
  console.log = (...values) => void outcome.lines.push(...values.map(String).join(' ').split('\n'));
  addEventListener('error', () => (outcome.threw = true));
  Object.defineProperty(window, '__outcome', { value: outcome });
}

/** Runs in the page. Tasks that are ready run before these, however slow the machine is. */
async function afterReadyTasks() {
  for (let round = 0; round < 20; round++) await scheduler.postTask(() => {}, { priority: 'background' });
  return window.__outcome;
}

async function settle(page, quiet) {
  const deadline = Date.now() + patience;
  for (let printed = -1; Date.now() < deadline; ) {
    await sleep(quiet);
    const outcome = await page.evaluate(afterReadyTasks);
    if (outcome.lines.length === printed) return outcome;
    printed = outcome.lines.length;
  }
  throw new Error('the page never stopped printing');
}

const visits = await json(process.stdin);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  await page.addInitScript(listen);
  const outcomes = [];
  for (const { address, clicks, quiet } of visits) {
    await page.goto(address);
    for (const selector of clicks) {
      await settle(page, quiet);
      await page.click(selector);
    }
    outcomes.push(await settle(page, quiet));
  }
  console.log(JSON.stringify({ version: browser.version(), outcomes }));
} finally {
  await browser.close();
}
