// Installs the web extension into real VS Code, where it runs in the browser's extension host.
// playground_test.go runs it.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Workbench } from '../../editors/workbench.driver.mjs';
import { eventually, screenshot } from '../../internal/testkit/realtest/chromium.driver.mjs';

const [codeServer, vsix, home] = process.argv.slice(2);
const workspace = path.join(home, 'lessons');
const code = new Workbench(codeServer, home);

const helper = path.join(workspace, 'my 库', 'helper.js');
mkdirSync(path.dirname(helper));
writeFileSync(helper, "console.log('helper');\n");
writeFileSync(path.join(workspace, 'importer.js'), "require('./my 库/helper.js');\nconsole.log('importer');\n");

const workers = () => code.page.workers().filter((worker) => worker.url().startsWith('blob:')).length;

await code.runSteps('web-extension', {
  'VS Code starts with the extension': () => code.start(vsix, workspace, {}),

  async 'hints, a status and a hover come from workers in the page'() {
    await code.open('order.js');
    await code.expectLines("console.log('start') both #1 sync;", "console.log('after await') both #4 microtask;");
    await code.expectText(code.status, /8 logs/);
    await code.hover(code.line('after await').getByText('microtask'), /await.*line 12/);
    await screenshot(code.page, 'web-extension-hover');
    await code.page.mouse.move(0, 0);
  },

  async 'hints and the timeline follow typing'() {
    await code.run('loop-lsp: Step Through the Timeline');
    await code.timeline.locator('#next-log').waitFor();
    await code.typeAtTop('\n');
    await code.page.keyboard.press('ArrowUp');
    await code.page.keyboard.type("console.log('new');");
    await code.expectLines("console.log('new') both #1 sync;", "console.log('start') both #2 sync;");
    await code.timeline.locator('#end').click();
    await code.expectText(code.timeline.locator('.log .text'), /^new\nstart\n/);
    await screenshot(code.page, 'web-extension-timeline');
    await code.focusFirstEditor();
    await code.run('View: Close Editors in Other Groups');
  },

  async 'an import is read through the editor, and again when it changes'() {
    await code.open('importer.js');
    await code.expectLines("console.log('importer') node #2 sync;");
    writeFileSync(helper, "console.log('helper');\nconsole.log('more');\n");
    await code.expectLines("console.log('importer') node #3 sync;");
  },

  async 'a bug is found'() {
    await code.open('search.js');
    await code.page.locator('.squiggly-warning').first().waitFor();
    await code.run('Go to Next Problem (Error, Warning, Info)');
    await code.expectText(code.page.locator('.marker-widget'), /older answer[^]*search\.js/);
    await screenshot(code.page, 'web-extension-finding');
  },

  async 'a restart leaves no worker behind'() {
    const before = workers();
    const [old] = code.page.workers().slice(-1);
    await code.run('loop-lsp: Restart the Server');
    await eventually(() => assert.ok(!code.page.workers().includes(old)));
    await code.open('importer.js');
    await code.expectLines("console.log('importer') node #3 sync;");
    await eventually(() => assert.equal(workers(), before));
  },
});
