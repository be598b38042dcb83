// The steps in which a person types beside the timeline and the order, key by key. vscode.driver.mjs runs them.

import assert from 'node:assert/strict';
import path from 'node:path';
import { eventually, screenshot } from '../internal/testkit/realtest/chromium.driver.mjs';

export function typingSteps(code, workspace) {
  const inTimeline = (selector) => code.timeline.locator(selector);
  const expectSentence = (pattern) => code.expectText(inTimeline('.sentence'), pattern);
  const expectFirstLine = (pattern) => code.expectText(inTimeline('.line:first-child code'), pattern);
  const expectLit = (...lines) => eventually(async () => assert.deepEqual(await code.litLines(), lines));
  const promiseLine = "Promise.resolve().then(() => console.log('promise'));";

  /** Types at a line's start or end. */
  async function type(line, where, text) {
    await code.run('View: Focus First Editor Group');
    for (const key of ['Control+Home', ...Array(line - 1).fill('ArrowDown'), ...(where === 'end' ? ['End'] : [])]) {
      await code.page.keyboard.press(key);
    }
    await code.page.keyboard.type(text);
  }

  async function saveAs(name) {
    await code.run('View: Focus First Editor Group');
    await code.run('File: Save As');
    await eventually(async () => {
      const input = code.page.locator('.quick-input-box input');
      await eventually(async () => assert.match(await input.inputValue(), /\.js$/));
      await input.fill(path.join(workspace, name));
      await code.page.keyboard.press('Enter');
      await code.page.locator(`.tab[data-resource-name="${name}"]`).waitFor({ timeout: 30_000 });
    });
  }

  return {
    async 'the timeline stays at its event while a log is typed above it'() {
      await code.open('typing.js');
      await code.run('loop-lsp: Step Through the Timeline');
      await code.expectText(inTimeline('#title'), /typing\.js/);
      for (let log = 1; log <= 3; log++) {
        await inTimeline('#next-log').click();
        await expectSentence(new RegExp(`log #${log}`));
      }
      await expectLit(promiseLine);
      // The first key makes a program that throws at once, and has no such event.
      await type(1, 'start', '\n');
      await type(1, 'start', 'c');
      await expectFirstLine(/^c$/);
      await expectSentence(/script starts/);
      await code.page.keyboard.type("onsole.log('new');");
      await expectSentence(/^Line 4 prints log #4: promise$/);
      await expectLit(promiseLine);
    },

    async 'a broken syntax keeps the last finished run, on the right lines'() {
      await code.page.keyboard.type('\n\nconsole.log');
      await code.expectText(inTimeline('[data-line="3"] code'), /^console\.log$/);
      await code.page.keyboard.type('(\n\n');
      await code.expectText(inTimeline('#problem:visible'), /earlier version.*syntax error/i);
      await eventually(async () => assert.ok(!(await inTimeline('.line code').allTextContents()).includes('console.log')));
      await expectSentence(/prints log #4: promise$/);
      await expectLit(promiseLine);
      await code.expectLines("console.log('new') both #1 sync (old);");
      await screenshot(code.page, 'vscode-broken');
      await code.page.keyboard.type(');');
      await inTimeline('#problem').waitFor({ state: 'hidden' });
      await expectSentence(/prints log #5: promise$/);
    },

    async 'one click after typing lights the line, and so does Play while the editor has the focus'() {
      for (const [button, line] of [['#previous-log', "console.log('end');"], ['#next-log', promiseLine], ['#previous-log', "console.log('end');"]]) {
        await type(2, 'end', ' ');
        await inTimeline(button).click();
        await expectLit(line);
      }
      await inTimeline('#speed').selectOption('0.5');
      await inTimeline('#play').click();
      await code.run('View: Focus First Editor Group');
      await expectLit(promiseLine);
      await inTimeline('#end').click();
    },

    async 'the timeline and the order follow Save As and a rename'() {
      await saveAs('saved.js');
      await code.expectText(inTimeline('#title'), /^saved\.js$/);

      await code.run('File: Reveal Active File in Explorer View');
      await code.page.locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'saved.js' }).waitFor();
      await code.page.keyboard.press('F2');
      await code.page.locator('.explorer-item input').waitFor();
      await code.page.keyboard.type('renamed\n');
      await code.expectText(inTimeline('#title'), /^renamed\.js$/);
      await code.page.locator('.tab', { hasText: 'Timeline: renamed.js' }).waitFor();
      await type(1, 'end', ' // here');
      await expectFirstLine(/here$/);
      await screenshot(code.page, 'vscode-renamed');

      await code.run('loop-lsp: Show the Order');
      await code.page.locator('.tab', { hasText: 'renamed.js order' }).waitFor();
      await saveAs('again.js');
      await code.expectText(code.page.locator('.tab', { hasText: /\.js order/ }), /^again\.js order\s*$/);
      await code.run('View: Close Editors in Other Groups');
    },

    async 'four positions fit on a line, and neither a hover nor the order scrolls sideways'() {
      for (const [file, text] of [['fetching.js', 'fetched'], ['crowded.js', 'example.com']]) {
        await code.open(file);
        const hover = await code.hover(code.line(text).getByText('log', { exact: true }), 'Why');
        await screenshot(code.page, `vscode-hover-${file}`);
        assert.ok(await hover.locator('.monaco-hover-content').evaluate((content) => content.scrollWidth <= content.clientWidth + 1), `The hover in ${file} is too wide.`);
        await code.page.mouse.move(0, 0);
      }
      await code.expectLines('console.log(1) both #1; console.log(2) both #2; console.log(3) both #3; console.log(4) both #4;');

      await code.run('loop-lsp: Show the Order');
      await eventually(async () => assert.equal((await code.lines(1))[0], '# both node10'));
      await screenshot(code.page, 'vscode-order-narrow');
      assert.ok((await code.lines(1)).some((line) => /^\* 6 the .* L4 the .* L6/.test(line)), 'A row is broken in two.');
      await code.run('View: Close Editors in Other Groups');
      await code.run('View: Toggle Primary Side Bar Visibility');
    },

    async 'the order stays with its code block while prose is typed above'() {
      await code.open('post.md');
      await code.line('nextTick').click({ position: { x: 40, y: 5 } });
      await code.run('loop-lsp: Show the Order');
      const expectOrder = (pattern) => eventually(async () => assert.match((await code.lines(1)).join('\n'), pattern));
      await expectOrder(/tick L9/);
      await type(1, 'end', '\n\nOne.\n\nTwo.\n\nThree.');
      await expectOrder(/tick L15/);
      await code.run('File: Revert File');
      await code.run('View: Close Editors in Other Groups');
    },
  };
}
