// The step of vscode.driver.mjs that uses a finding as a person would.

import { eventually, screenshot } from '../internal/testkit/realtest/chromium.driver.mjs';

/** @param {import('./workbench.driver.mjs').Workbench} code */
export async function useFinding(code) {
  const { page } = code;
  const quickFix = (title) => eventually(async () => {
    await page.keyboard.press('Escape');
    await code.line('state.results =').getByText('places').click();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget').getByText(title).waitFor({ timeout: 10_000 });
    // The menu ignores the mouse until that has moved.
    await page.mouse.move(600, 400);
    await page.mouse.move(601, 401);
    await page.locator('.action-widget').getByText(title).click({ timeout: 10_000 });
  });

  await code.open('search.js');
  const hover = await code.hover(code.line('state.results =').getByText('places'), /older answer[^]*4\. The first call/);
  await screenshot(page, 'vscode-finding');
  await hover.getByText('stale-response').click();
  await code.expectLines('# stale-response: an older answer overwrites a newer one');

  await code.open('search.js');
  await quickFix('Step through the order');
  await code.expectText(code.timeline.locator('#title'), /search/);
  await screenshot(page, 'vscode-witness');
  await code.focusFirstEditor();
  await code.run('View: Close Editors in Other Groups');

  await quickFix('Ignore stale-response here');
  await code.expectLines('// loop-lsp: ignore stale-response');
  await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
}
