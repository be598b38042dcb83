// Installs the packaged extension into real VS Code and uses each of its features. vscode_test.go runs it.

import assert from 'node:assert/strict';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { eventually, screenshot } from '../internal/testkit/realtest/chromium.driver.mjs';
import { useFinding } from './finding.driver.mjs';
import { typingSteps } from './typing.driver.mjs';
import { Workbench } from './workbench.driver.mjs';

const [codeServer, vsix, home] = process.argv.slice(2);
const workspace = path.join(home, 'lessons');
const code = new Workbench(codeServer, home);
const dark = { 'workbench.colorTheme': 'Dark Modern' };

await code.runSteps('vscode', {
  'VS Code starts with the extension': () => code.start(vsix, workspace, { 'loopLsp.serverPath': './untrusted' }),

  async 'hints and a status appear in Restricted Mode, which ignores the workspace’s server path'() {
    await code.open('order.js');
    await code.expectLines(
      "console.log('start') both #1 sync;",
      "console.log('after await') both #4 microtask;",
      "setTimeout(() => console.log('late timer') both #8 timer, 100);",
    );
    await code.expectText(code.status, /8 logs/);
    await code.expectText(code.page.locator('.statusbar'), /Restricted Mode/);
    await code.run('View: Toggle Primary Side Bar Visibility');
  },

  async 'a hover explains a log'() {
    await code.hover(code.line('after await').getByText('microtask'), /await.*line 12/);
    await screenshot(code.page, 'vscode-hover-light');
    await code.page.mouse.move(0, 0);
  },

  async 'hints follow an edit'() {
    await code.typeAtTop("console.log('new');\n");
    await code.expectLines("console.log('new') both #1 sync;", "console.log('start') both #2 sync;");
    await code.expectText(code.status, /9 logs/);
  },

  async 'settings and commands apply without a restart'() {
    await code.configure({ 'loopLsp.alwaysNameRuntimes': true });
    await code.expectLines("console.log('new') browser #1 · node #1 sync;");
    await code.run('loop-lsp: Choose Models');
    await code.row('Chromium').click();
    await code.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await code.expectLines("console.log('new') node #1 sync;");
    await code.status.click();
    await code.row('Toggle hints').click();
    await code.expectLines("console.log('new');");
    await code.expectText(code.status, /hints off/);
    await code.configure(dark);
    await code.expectLines("console.log('new') both #1 sync;");
  },

  async 'the order opens beside the file'() {
    await code.run('loop-lsp: Show the Order');
    await eventually(async () => assert.match((await code.lines(1)).join('\n'), /new[^]*start[^]*end[^]*loaded[^]*late timer/));
    await screenshot(code.page, 'vscode-order');
    await code.run('View: Close Editors in Other Groups');
  },

  async 'the timeline steps, reveals lines and follows edits'() {
    const { timeline } = code;
    await code.run('loop-lsp: Step Through the Timeline');
    await code.expectText(timeline.locator('#title'), /order\.js/);
    for (let log = 1; log <= 4; log++) {
      await timeline.locator('#next-log').click();
      await eventually(async () => assert.equal(await timeline.locator('.log').count(), log));
    }
    await code.expectText(timeline.locator('.log .text'), /^new\nstart\nbefore await\nend$/);
    await code.expectText(timeline.locator('[data-queue="timers"] .place'), /^line 4\nline 9$/);
    const lineTop = await code.line("console.log('end')").evaluate((line) => line.style.top);
    await code.page.locator(`.view-overlays > [style*="top:${lineTop}"] [class*="TextEditorDecorationType"]`).first().waitFor({ state: 'attached' });
    assert.equal(await timeline.locator('html').getAttribute('data-theme'), 'dark');
    await screenshot(code.page, 'vscode-timeline-dark');

    await code.typeAtTop(')');
    await code.expectText(timeline.locator('#problem:visible'), /earlier version.*syntax error/i);
    await code.page.keyboard.press('Backspace');
    await code.typeAtTop("console.log('</script>');\n");
    await code.expectText(timeline.locator('.log .text'), /^<\/script>\nnew\nstart/);
    assert.equal(await timeline.locator('#problem').isVisible(), false);
    await code.configure({});
    await timeline.locator('html[data-theme="light"]').waitFor();
    await screenshot(code.page, 'vscode-timeline-light');
    await code.run('View: Close Editors in Other Groups');
  },

  ...typingSteps(code, workspace),

  async 'Markdown has hints inside its fences, and a timeline of the block at the cursor'() {
    await code.open('post.md');
    await code.expectLines("console.log('alone') both #1 sync;", "> process.nextTick(() => console.log('tick') node #1 nextTick);");
    await code.line('nextTick').click({ position: { x: 40, y: 5 } });
    await code.run('Source Action...');
    await code.page.locator('.action-widget').getByText('Step through the event loop timeline').waitFor();
    await code.page.keyboard.press('Enter');
    await code.expectText(code.timeline.locator('#title'), /post\.md:8/);
    await screenshot(code.page, 'vscode-markdown');
    await code.focusFirstEditor();
    await code.run('View: Close Editors in Other Groups');
  },

  async 'HTML, TSX and untitled buffers have hints'() {
    await code.open('page.html');
    await code.expectLines("console.log('parsed') browser #1 sync;", "document.getElementById('go').onclick = () => console.log('clicked') browser #2 event;");
    await code.open('typed.tsx');
    await code.expectLines("setTimeout(() => console.log('typed') both #1 timer, delay);");
    await code.run('File: New Untitled Text File');
    await code.page.locator('.monaco-editor[data-uri^="untitled:"]').waitFor();
    await code.run('Change Language Mode');
    await code.page.locator('.quick-input-box input[placeholder="Select Language Mode"]').fill('javascript');
    await code.row('(javascript)').click();
    await code.page.keyboard.insertText("queueMicrotask(() => console.log('untitled'));");
    await code.expectLines("queueMicrotask(() => console.log('untitled') both #1 microtask);");
  },

  async 'Vue, Svelte and MDX files have hints with no extension for their language'() {
    for (const name of ['Counter.vue', 'Counter.svelte', 'guide.mdx']) {
      await code.open(name);
      await eventually(async () => assert.match((await code.lines()).join('\n'), new RegExp(`console\\.log\\('${name}'\\) \\w+ #2 microtask`)));
    }
  },

  async 'functions that nothing calls have hints, and the one at the cursor has an order'() {
    await code.open('orders.js');
    await eventually(async () => assert.match((await code.lines()).join('\n'), /'saved'\) saveOrder\(\) #2;[^]*\(error\) => \{ after return/));
    await code.line("'saved'").click({ position: { x: 40, y: 5 } });
    await code.run("loop-lsp: Show This Function's Order");
    await code.page.getByText('One call of saveOrder():').waitFor();
    await screenshot(code.page, 'vscode-functions');
    await code.focusFirstEditor();
    await code.run('View: Close Editors in Other Groups');
  },

  'a bug has its witness, its page and its actions': () => useFinding(code),

  async 'the status says why a file has no hints, and counts races'() {
    await code.open('express.cjs');
    await code.expectText(code.status, /stopped: .*express/);
    await code.open('race.js');
    await code.expectText(code.status, /6 logs · 1 race/);
    await code.expectLines("setTimeout(() => console.log('timeout') node #4 or #5 race, 0);");
  },

  async 'a missing server gets a message that says what to do'() {
    await code.configure({ 'loopLsp.serverPath': path.join(home, 'absent') }, 'Remote');
    await code.expectText(code.notifications, /absent" was not found\. Set loopLsp\.serverPath/);
    await code.expectText(code.status, /not running/);
    await screenshot(code.page, 'vscode-missing-server');
    await code.run('Notifications: Clear All Notifications');
  },

  async 'a server that crashes is restarted, until it has crashed too often'() {
    const [bundled] = globSync(path.join(home, 'extensions', '*', 'server', 'loop-lsp'));
    const [wrapper, idFile] = [path.join(home, 'server.sh'), path.join(home, 'server.ids')];
    writeFileSync(wrapper, `#!/bin/sh\necho $$ >> '${idFile}'\nexec '${bundled}' "$@"\n`, { mode: 0o755 });
    await code.configure({ 'loopLsp.serverPath': wrapper }, 'Remote');
    for (let crash = 0; crash < 3; crash++) {
      const id = await eventually(() => Number(readFileSync(idFile, 'utf8').split('\n')[crash]) || assert.fail('The server was not started.'));
      await code.expectText(code.status, /6 logs/);
      process.kill(id, 'SIGKILL');
    }
    await code.expectText(code.notifications, /crashed 3 times/);
    await code.run('loop-lsp: Restart the Server');
    await code.expectLines("console.log('start') node #1 sync;");
    await code.expectText(code.status, /6 logs/);
  },
});
