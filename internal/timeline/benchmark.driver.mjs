// Measures the main thread's processor time for each step of a timeline page, with two runs side by side.
// docs/performance.md has the command.

import { pathToFileURL } from 'node:url';
import { launchChromium } from '../testkit/realtest/chromium.driver.mjs';

const moves = 200;

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.keyboard.press('c');
const slider = page.getByRole('slider');
const steps = Number(await slider.getAttribute('max')) + 1;
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable', { timeDomain: 'threadTicks' });

async function processorSeconds() {
  const { metrics } = await session.send('Performance.getMetrics');
  return metrics.find((metric) => metric.name === 'TaskDuration').value;
}

async function measure(name, frameOf) {
  const before = await processorSeconds();
  await slider.evaluate(async (input, frames) => {
    for (const frame of frames) {
      input.value = frame;
      input.dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
    }
  }, Array.from({ length: moves }, (_, move) => frameOf(move)));
  console.log(`${name}: ${((((await processorSeconds()) - before) * 1000) / moves).toFixed(1)} ms a move, among ${steps} steps`);
}

await measure('stepping', (move) => Math.floor(steps / 2) + move);
await measure('scrubbing', (move) => Math.floor((move * steps) / moves));
await browser.close();
