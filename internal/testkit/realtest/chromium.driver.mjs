// What the scripts that drive Chromium share.

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

/** How long anything may take on a slow and busy machine. A passing test never waits this long. */
export const patience = 120_000;

export function launchChromium(options = {}) {
  return chromium.launch({ executablePath: process.env.LOOP_CHROMIUM, args: ['--disable-gpu', '--disable-quic'], timeout: patience, ...options });
}

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}

/** Keeps a picture if LOOP_SCREENSHOTS names a folder. */
export async function screenshot(page, name, options = {}) {
  const folder = process.env.LOOP_SCREENSHOTS;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    await sleep(700);
    await page.screenshot({ path: path.join(folder, `${name}.png`), ...options });
  }
}
