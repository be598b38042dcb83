// Times how long a timeline page takes to show a step: node internal/timeline/benchmark.driver.mjs PAGE.html

import { pathToFileURL } from 'node:url';
import { launchChromium } from '../realtest/chromium.driver.mjs';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.keyboard.press('c');
const result = await page.evaluate(async () => {
  const slider = document.querySelector('input[type="range"]');
  const steps = Number(slider.max) + 1;
  const medianTime = async (frameAt) => {
    const times = [];
    for (let index = 0; index < 200; index++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      slider.value = frameAt(index);
      slider.dispatchEvent(new Event('input'));
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return `${times.sort((a, b) => a - b)[times.length / 2].toFixed(1)} ms`;
  };
  return { steps, step: await medianTime((index) => (steps >> 1) + index), scrub: await medianTime((index) => Math.floor((index * steps) / 200)) };
});
console.log(result);
await browser.close();
