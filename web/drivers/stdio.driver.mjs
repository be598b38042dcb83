// The playground's server in Chromium, as a language server on standard input and output.
// server_test.go runs it with the built playground, and the folder that programs may read.

import { globSync, readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver-protocol/node';
import { launchChromium } from '../../internal/testkit/realtest/chromium.driver.mjs';
import { host } from './host.driver.mjs';

const [playground, workspace] = process.argv.slice(2);
const built = (pattern) => globSync(pattern, { cwd: playground })[0];

/** The page gets the whole workspace at once, since a question across the wire would take longer than a run. */
const entries = Object.fromEntries(['', ...readdirSync(workspace, { recursive: true })].map((name) => {
  const file = path.join(workspace, name);
  return [file, statSync(file).isDirectory() ? readdirSync(file) : readFileSync(file, 'base64')];
}));

const site = await host(playground);
const browser = await launchChromium();
const page = await browser.newPage();
const writer = new StreamMessageWriter(process.stdout);
await page.exposeFunction('toEditor', (text) => writer.write(JSON.parse(text)));
await page.goto(site.address + built('playground-*.css'));
const [starter] = buildSync({ entryPoints: [path.join(import.meta.dirname, '../server/start.ts')], bundle: true, globalName: 'starter', write: false }).outputFiles;
await page.addScriptTag({ content: starter.text });
await page.evaluate(async ([moduleUrl, workerUrl, encoded]) => {
  const entries = JSON.parse(encoded);
  const find = (file) => {
    if (file in entries) {
      return Array.isArray(entries[file]) ? entries[file] : Uint8Array.fromBase64(entries[file]);
    }
    throw Object.assign(new Error(file), { code: 'ENOENT' });
  };
  const files = {
    stat: async (file) => ({ kind: Array.isArray(find(file)) ? 'directory' : 'file', size: find(file).length }),
    read: async (file) => find(file),
    list: async (file) => find(file),
  };
  const module = await window.starter.compile((await fetch(moduleUrl)).body);
  window.port = window.starter.startServer({ module, workerUrl, files, onCrash: (words) => console.error(words) }).port;
  window.port.onmessage = ({ data }) => window.toEditor(JSON.stringify(data));
}, [built('server-*'), built('worker-*'), JSON.stringify(entries)]);
page.on('console', (message) => console.error(message.text()));

let sent = Promise.resolve();
const stop = () => sent.then(() => browser.close()).then(() => process.exit());
const reader = new StreamMessageReader(process.stdin);
reader.onClose(stop);
reader.listen((message) => {
  sent = sent.then(() => page.evaluate((text) => window.port.postMessage(JSON.parse(text)), JSON.stringify(message)));
  if (message.method === 'exit') {
    stop();
  }
});
