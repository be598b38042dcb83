// Steps through the timelines of the programs in testdata, in Chromium. timeline_test.go makes the pages and runs it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { eventually, launchChromium, patience, screenshot } from '../testkit/realtest/chromium.driver.mjs';

const browser = await launchChromium();
after(() => browser.close());

/** Declares a test of one program's page, which must load nothing else and report no error. */
function onPage(program, name, use, options = {}) {
  test(`${program}: ${name}`, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const url = pathToFileURL(path.join(process.argv[2], `${program}.html`)).href;
    const trouble = [];
    page.setDefaultTimeout(patience);
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('request', (request) => request.url() === url || trouble.push(`It asked for ${request.url()}`));
    await page.goto(url);
    await use(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

/** Reads what a lane shows. Queues are given as the lines that filled them, and left out when empty. */
function read(page, lane = 0) {
  return page.evaluate((lane) => {
    const root = document.querySelectorAll('.lane')[lane];
    const texts = (parent, selector) => [...parent.querySelectorAll(selector)].map((node) => node.textContent);
    const queues = [...root.querySelectorAll('.queue')].map((queue) => [queue.dataset.queue, texts(queue, '.place').join(', ')]);
    return {
      sentence: root.querySelector('.sentence').textContent,
      stages: [...root.querySelectorAll('.ring .lit')].map((stage) => stage.dataset.stage),
      stack: texts(root, '.frames .function, .frames .what'),
      queues: Object.fromEntries(queues.filter(([, lines]) => lines)),
      logs: texts(document.querySelectorAll('.console')[lane], '.log .text'),
      call: texts(document, '.source .call').join(''),
      time: root.querySelector('.clock b').textContent,
    };
  }, lane);
}

async function expect(page, wanted, lane = 0) {
  const shown = await read(page, lane);
  for (const [part, value] of Object.entries(wanted)) {
    if (value instanceof RegExp) {
      assert.match(shown[part], value);
    } else {
      assert.deepEqual(shown[part], value);
    }
  }
}

async function press(page, key, times = 1) {
  for (let count = 0; count < times; count++) {
    await page.keyboard.press(key);
  }
}

const [next, previous, nextLog, previousLog] = ['ArrowRight', 'ArrowLeft', 'Shift+ArrowRight', 'Shift+ArrowLeft'];
const position = async (page) => Number(await page.getByRole('slider').inputValue());

onPage('node.js', 'the queues fill and drain, and the ring follows', async (page) => {
  await expect(page, { stages: ['script'], stack: ['script'], queues: {}, logs: [], time: '0 ms' });
  await press(page, next);
  await expect(page, { queues: { 'I/O': 'line 3' }, stack: ['fs.readFile()', 'script'] });
  await press(page, nextLog);
  const tasks = { timers: 'line 4', immediates: 'line 5' };
  await expect(page, {
    stages: ['poll'],
    stack: ['console.log()', 'finish()', 'onRead()'],
    queues: { nextTick: 'line 9', microtasks: 'line 7', ...tasks, waiting: 'line 8' },
    call: "console.log('read')",
  });
  assert.equal(await page.locator('.frames .api').textContent(), 'fs.readFile');
  await screenshot(page, 'timeline-node');
  await press(page, next, 2);
  await expect(page, { sentence: /nextTick queue before the microtask queue/, stages: ['poll', 'nextTick'], queues: { microtasks: 'line 7', ...tasks, waiting: 'line 8' } });
  await press(page, nextLog, 2);
  await press(page, next);
  await expect(page, { sentence: /promise settles/, stages: ['poll', 'microtasks'], queues: { microtasks: 'line 8', ...tasks } });
  await press(page, nextLog, 2);
  await expect(page, { stages: ['check'], queues: { timers: 'line 4' } });
  await press(page, 'End');
  await expect(page, { stages: ['exit'], stack: [], queues: {}, time: /^5\d ms$/, logs: ['read', 'tick', 'promise 1', 'promise 2', 'immediate', 'timeout'] });
  await press(page, previousLog, 5);
  await press(page, previous, 2);
  await expect(page, { stack: [], queues: { nextTick: 'line 9', microtasks: 'line 7', ...tasks, waiting: 'line 8' }, logs: ['read'] });
});

onPage('browser.html', 'microtasks run between the listeners of a click', async (page) => {
  await press(page, nextLog);
  await expect(page, { stages: ['task'], queues: { microtasks: 'line 9', timers: 'line 6, line 7', frame: 'line 8' }, logs: ['first listener'] });
  await screenshot(page, 'timeline-browser');
  await press(page, next);
  await expect(page, { sentence: /cancelled/, call: 'clearTimeout(cancelled)', queues: { microtasks: 'line 9', timers: 'line 7', frame: 'line 8' } });
  await press(page, next);
  await expect(page, { sentence: /listener returns/, stack: [] });
  await press(page, nextLog);
  await expect(page, { stages: ['microtasks'], queues: { timers: 'line 7', frame: 'line 8' } });
  await press(page, next);
  await expect(page, { stack: [] });
  await press(page, nextLog);
  await expect(page, { stages: ['task'], logs: ['first listener', 'microtask', 'second listener'] });
  await press(page, nextLog);
  await expect(page, { stages: ['render'], queues: { timers: 'line 7' } });
  await press(page, nextLog);
  await expect(page, { stages: ['task'], queues: {}, call: "console.log('timer')" });
}, { colorScheme: 'dark' });

onPage('node.js', 'a click on a log, a line, a card or the track goes there', async (page) => {
  await press(page, 'End');
  const last = await position(page);
  await page.locator('.log', { hasText: 'tick' }).click();
  await expect(page, { logs: ['read', 'tick'] });
  await page.locator('[data-queue="immediates"] .card').click();
  await expect(page, { sentence: /setImmediate callback \(line 5\) runs/ });
  await page.locator('[data-line="14"]').click();
  await expect(page, { logs: ['read'] });
  await page.locator('[data-line="9"]').click();
  await expect(page, { sentence: /process\.nextTick callback \(line 9\) runs/ });
  const track = await page.getByRole('slider').boundingBox();
  await page.mouse.click(track.x + track.width / 2, track.y + track.height / 2);
  assert.ok(Math.abs((await position(page)) - last / 2) <= 1);
});

onPage('node.js', 'Space plays to the end, and a step pauses', async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.locator('#next').click();
  await press(page, 'Space');
  await page.clock.runFor(3300);
  assert.equal(await position(page), 4);
  await press(page, previous);
  await page.clock.runFor(5000);
  assert.equal(await position(page), 3);
  await page.locator('#speed').selectOption('50');
  await page.locator('#play').click();
  await page.clock.runFor(5000);
  await expect(page, { sentence: /Node exits/ });
  assert.equal(await page.locator('#play').getAttribute('aria-pressed'), 'false');
});

onPage('parting.js', 'two models that differ open side by side, and part where they differ', async (page) => {
  assert.equal(await page.locator('#verdict').textContent(), 'They differ at log #5');
  await press(page, nextLog, 3);
  for (const lane of [0, 1]) {
    await expect(page, { logs: ['start', 'end', 'timer'] }, lane);
  }
  await press(page, 'p');
  await expect(page, { sentence: /timer \(line 5\) is due/ }, 0);
  await screenshot(page, 'timeline-parting');
  await press(page, 'End');
  await expect(page, { logs: ['start', 'end', 'timer', 'microtask', 'after', 'Uncaught (in promise) Error: lost'] }, 0);
  await expect(page, { sentence: /unhandled rejection ends the process/, logs: ['start', 'end', 'timer', 'microtask', 'Error: lost'], queues: { timers: 'line 5' } }, 1);
  await press(page, 'c');
  assert.equal(await page.locator('.lane').count(), 1);
});

onPage('race.js', 'each order of a race can be watched, and two compared', async (page) => {
  const outputs = [];
  for (const index of [0, 1]) {
    await page.getByLabel('Order').selectOption({ index });
    await press(page, 'End');
    outputs.push((await read(page)).logs.join());
  }
  assert.deepEqual(outputs.sort(), ['immediate,timeout', 'timeout,immediate']);
  assert.match(await page.locator('.notes').textContent(), /comes about when/);
  await press(page, 'c');
  assert.equal(await page.locator('.lane[data-model="node"]').count(), 2);
  assert.equal(await page.locator('#verdict').textContent(), 'They differ at log #1');
  await press(page, 'p');
  await screenshot(page, 'timeline-race');
});

onPage('markup.js', 'markup in the source and the logs stays text', async (page) => {
  await press(page, nextLog, 2);
  await expect(page, { logs: ['<!-- `tick` &amp; {{.Data}} \\x1b[31m 中文 🙂', '</script><img src=x onerror="document.title = 1">'] });
  assert.match(await page.locator('[data-line="1"] code').textContent(), /^\/\/ <\/script><img src=x .*<!-- <script>$/);
  assert.equal(await page.locator('img, .stack b, .source b').count(), 0);
  assert.match(await page.title(), /^markup\.js/);
});

onPage('imports.mjs', 'the source follows the run into an imported file', async (page) => {
  await press(page, nextLog);
  await expect(page, { call: 'console.log(text)', logs: ['imported'] });
  assert.equal(await page.locator('.source [aria-pressed="true"]').textContent(), 'later.mjs');
  await press(page, nextLog);
  await expect(page, { call: "console.log('done')" });
});

onPage('starved.js', 'a trace that was cut short says so', async (page) => {
  await page.getByRole('button', { name: 'Cut short' }).click();
  await expect(page, { sentence: /cut short here/, logs: ['start'] });
  assert.equal((await read(page)).queues.timers, 'line 1');
  await screenshot(page, 'timeline-cut');
});

onPage('long.js', 'a long trace draws no more elements than fit', async (page) => {
  await press(page, 'c');
  assert.ok(Number(await page.getByRole('slider').getAttribute('max')) > 10_000);
  await page.getByRole('slider').fill('9000');
  assert.equal(await page.locator('.lane [data-queue="timers"] .count').first().textContent(), '500');
  assert.ok((await page.locator('body *').count()) < 2000);
  await screenshot(page, 'timeline-long');
});

for (const [width, colorScheme] of [[360, 'light'], [560, 'dark'], [820, 'light']]) {
  onPage('parting.js', `a column ${width} wide needs no sideways scrolling, and follows a ${colorScheme} system`, async (page) => {
    await press(page, nextLog, 4);
    await eventually(async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width));
    const theme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
    assert.equal(await theme(), colorScheme);
    await screenshot(page, `timeline-${width}`, { fullPage: true });
    await page.locator('#theme').click();
    assert.notEqual(await theme(), colorScheme);
  }, { viewport: { width, height: 800 }, colorScheme });
}

onPage('call', 'unknown code waits in a row of its own', async (page) => {
  await expect(page, { stack: ['onInput()'], stages: [] });
  await press(page, next, 3);
  await expect(page, { queues: { outside: 'line 7', waiting: 'line 7' } });
  assert.match(await page.locator('#headline').textContent(), /One call of onInput\(\), when text is truthy/);
  await screenshot(page, 'timeline-call');
});

onPage('witness', 'each card, step and log names its call', async (page) => {
  await press(page, nextLog);
  const owners = (selector) => page.locator(`${selector} .owner`).allTextContents();
  assert.deepEqual(await Promise.all(['.sentence', '.frames', '.log', '.queues'].map(owners)), [['call 2'], ['call 2'], ['call 2'], ['call 1', 'call 1']]);
  await screenshot(page, 'timeline-witness');
});

onPage('race.js', 'a reload keeps the step, the order and the theme, and Space plays from a menu', async (page) => {
  await page.getByLabel('Order').selectOption({ index: 1 });
  await press(page, nextLog);
  await page.locator('#theme').click();
  const before = await read(page);
  await page.reload();
  assert.deepEqual(await read(page), before);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), 'dark');
  await page.getByLabel('Order').focus();
  await press(page, 'Space');
  assert.equal(await page.locator('#play').getAttribute('aria-pressed'), 'true');
});

onPage('parting.js', 'a screen reader hears each step once, and the keyboard keeps its place', async (page) => {
  const heard = () => page.getByRole('status').textContent();
  await press(page, nextLog);
  assert.match(await heard(), /^Step 2 of \d+\. Line 1 prints log #1: start$/);
  assert.match(await page.getByRole('slider').getAttribute('aria-valuetext'), /^Step 2 of/);
  await press(page, 'End');
  assert.match(await heard(), /Browser: Nothing is left to run.* Node: An unhandled rejection/);

  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const stops = [];
  while (!stops.includes('Node 10') && stops.length < 40) {
    await press(page, 'Tab');
    stops.push(await focused());
  }
  assert.deepEqual(['Side by side', 'Play', 'Speed', 'Source', '#1start', 'Node 10'].filter((name) => !stops.includes(name)), []);
  await press(page, 'Enter');
  assert.equal(await page.locator('.lane').first().getAttribute('data-model'), 'node10');
  assert.equal(await focused(), 'Node 10');
});

onPage('parting.js', 'a new trace keeps the event, and finds it again after losing it', async (page) => {
  await page.addInitScript(() => { window.acquireVsCodeApi = () => ({ postMessage() {} }); });
  await page.reload();
  const send = async (name) => {
    const [, data] = /id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(path.join(process.argv[2], `${name}.html`), 'utf8'));
    await page.evaluate((data) => dispatchEvent(new MessageEvent('message', { data: { type: 'data', data }, origin })), data);
  };
  await press(page, nextLog, 4);
  for (const [name, sentence] of [
    ['above', /^Line 8 prints log #5: microtask$/],
    ['parting.js', /^Line 7 prints log #4: microtask$/],
    ['reworded', /reworded$/],
    ['throwing', /script starts/],
    ['commented', /leaves the call stack/],
    ['parting.js', /^Line 7 prints log #4: microtask$/],
  ]) {
    await send(name);
    await expect(page, { sentence });
  }
  await press(page, previousLog);
  await press(page, previous, 2);
  await expect(page, { sentence: /loop comes round/, logs: ['start', 'end'] });
  await send('above');
  await expect(page, { sentence: /loop comes round/ });
});
