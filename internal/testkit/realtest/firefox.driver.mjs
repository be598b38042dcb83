// Playwright drives only its own build of Firefox, so Puppeteer drives the real one, over WebDriver BiDi.

import puppeteer from 'puppeteer-core';
import { patience } from './chromium.driver.mjs';

/** Returns a Puppeteer browser. It looks no name up, so that it reaches only files and addresses given as numbers. */
export function launchFirefox(preferences = {}) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.LOOP_FIREFOX,
    extraPrefsFirefox: { 'network.dns.disabled': true, ...preferences },
    timeout: patience,
    protocolTimeout: patience,
  });
}
