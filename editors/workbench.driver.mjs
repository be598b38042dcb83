// Real VS Code, served on loopback by code-server, and the few things that the test does in it.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { eventually, launchChromium, patience, screenshot } from '../internal/testkit/realtest/chromium.driver.mjs';

/** These count only among the user's own settings. */
const trustSettings = { 'security.workspace.trust.banner': 'never', 'security.workspace.trust.startupPrompt': 'never' };

const quietSettings = {
  'chat.disableAIFeatures': true,
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingComments': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.autoSurround': 'never',
  'editor.lightbulb.enabled': 'off',
  'editor.minimap.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'editor.quickSuggestions': { other: 'off' },
  'editor.stickyScroll.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'workbench.editor.useModal': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

function writeSettings(file, settings) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(settings));
}

export class Workbench {
  constructor(codeServer, home) {
    this.codeServer = codeServer;
    this.settingsFiles = { User: path.join(home, 'data/User/settings.json'), Remote: path.join(home, 'data/Machine/settings.json') };
    this.flags = ['--user-data-dir', path.join(home, 'data'), '--extensions-dir', path.join(home, 'extensions'), '--config', path.join(home, 'config.yaml')];
    this.env = {
      ...process.env,
      EXTENSIONS_GALLERY: '{}',
      XDG_DATA_HOME: home,
      // Some builds of code-server run the first node on PATH, and keep the right one beside them.
      PATH: [path.dirname(codeServer), process.env.PATH].join(path.delimiter),
    };
  }

  async start(vsix, workspace, workspaceSettings) {
    writeSettings(this.settingsFiles.User, { ...quietSettings, ...trustSettings });
    writeSettings(path.join(workspace, '.vscode', 'settings.json'), { ...quietSettings, ...workspaceSettings });
    execFileSync(this.codeServer, [...this.flags, '--install-extension', vsix], { env: this.env });
    const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    this.process = spawn(this.codeServer, [...this.flags, ...flags], { env: this.env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    // Its own process group lets one signal end all its children, also when this script is interrupted.
    this.kill = () => {
      process.off('exit', this.kill);
      process.kill(-this.process.pid, 'SIGKILL');
    };
    process.on('exit', this.kill);
    let output = '';
    this.process.stdout.on('data', (chunk) => (output += chunk));
    const address = await eventually(() => /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1] ?? assert.fail(`code-server said: ${output}`));

    this.browser = await launchChromium();
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 860 } });
    this.page.setDefaultTimeout(patience);
    await this.page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
    await this.page.goto(`${address}/?folder=${encodeURIComponent(workspace)}`);
    await this.page.locator('.explorer-item').first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    this.kill?.();
  }

  /** Runs steps that share one window, so in order and until the first failure, and then stops. */
  async runSteps(name, steps) {
    try {
      for (const [title, step] of Object.entries(steps)) {
        console.log(title);
        await step();
      }
    } catch (error) {
      if (this.page) {
        await screenshot(this.page, `${name}-failure`);
      }
      throw error;
    } finally {
      await this.stop();
    }
  }

  /** Replaces the user's or the remote machine's settings in the editor, since code-server does not watch their file. */
  async configure(settings, scope = 'User') {
    const text = JSON.stringify(settings);
    await this.run(`Preferences: Open ${scope} Settings (JSON)`);
    await eventually(async () => {
      await this.page.locator('.monaco-editor[data-uri$="settings.json"]').click();
      await this.page.keyboard.press('Control+a');
      await this.page.keyboard.insertText(text);
      await this.page.keyboard.press('Control+s');
      await this.page.locator('.tab[data-resource-name="settings.json"]:not(.dirty)').waitFor({ timeout: 10_000 });
      assert.equal(readFileSync(this.settingsFiles[scope], 'utf8').trim(), text);
    });
    await this.page.locator('.tab[data-resource-name="settings.json"] .codicon-close').click();
  }

  async open(name) {
    await this.pick(name, name);
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${name}"]`).waitFor();
  }

  run(command) {
    return this.pick(`>${command}`, command);
  }

  /** Types into the palette and picks a row. A busy window can drop the palette, so it tries again. */
  async pick(text, label) {
    const timeout = 30_000;
    await eventually(async () => {
      const input = this.page.locator('.quick-input-box input');
      if (await input.isVisible()) {
        await this.page.keyboard.press('Escape');
      }
      await this.page.locator('.command-center-center').click({ timeout });
      await input.fill(text, { timeout });
      await this.row(label).click({ timeout });
    });
  }

  row(label) {
    return this.page.locator('.quick-input-list .monaco-list-row').filter({ hasText: label }).first();
  }

  /** Returns the lines on screen in an editor group, with their hints in place. */
  lines(group = 0) {
    return this.page.locator('.editor-group-container').nth(group).locator('.view-line').evaluateAll((lines) =>
      lines
        .sort((a, b) => parseFloat(a.style.top) - parseFloat(b.style.top))
        .map((line) => line.textContent.replace(/\s+/g, ' ').trim()),
    );
  }

  /** Returns the lines that the timeline has lit in the first editor, without their hints. */
  litLines() {
    return this.page.locator('.editor-group-container').first().evaluate((group) => {
      const tops = [...group.querySelectorAll('.view-overlays > :has([class*="TextEditorDecorationType"])')].map((overlay) => overlay.style.top);
      const lines = [...group.querySelectorAll('.view-line')].filter((line) => tops.includes(line.style.top));
      return lines.map((line) => line.textContent.replace(/\s+/g, ' ').replace(/ both #\d+ \w+( \(old\))?/g, '').trim());
    });
  }

  expectLines(...wanted) {
    return eventually(async () => {
      const lines = await this.lines();
      assert.deepEqual(wanted.filter((line) => !lines.includes(line)), [], `The editor shows:\n${lines.join('\n')}`);
    });
  }

  expectText(locator, pattern) {
    return eventually(async () => assert.match((await locator.allTextContents()).join('\n').replaceAll('\u00a0', ' '), pattern));
  }

  get status() {
    return this.page.locator('.statusbar-item[id="loop-lsp.loop-lsp.status"]:visible');
  }

  get notifications() {
    return this.page.locator('.notification-list-item-message');
  }

  get timeline() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  line(text) {
    return this.page.locator('.view-line').filter({ hasText: text }).first();
  }

  /** Points at a piece of code until a hover has the text, and returns that hover. */
  async hover(target, text) {
    const hover = this.page.locator('.monaco-hover:visible').filter({ hasText: text });
    await eventually(async () => {
      await this.page.mouse.move(0, 0);
      await target.hover();
      await hover.waitFor({ timeout: 10_000 });
    });
    return hover;
  }

  focusFirstEditor() {
    return this.page.locator('.editor-group-container .monaco-editor').first().click();
  }

  async typeAtTop(text) {
    await this.focusFirstEditor();
    await this.page.keyboard.press('Control+Home');
    await this.page.keyboard.insertText(text);
  }
}
