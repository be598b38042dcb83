// Builds the playground as a folder of static files, and with --serve serves it on localhost.

import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { context } from 'esbuild';
import { parse } from 'smol-toml';
import { buildBundle, writeNotices } from '../../tools/notices/notices.mjs';
import { buildModule, buildWorker, nameByContent, repository } from '../server/build.mjs';

const here = import.meta.dirname;

/** Reads the playground's words in every language, in the form that Go's Printer.Forms gives. */
function readWords() {
  const catalogue = path.join(repository, 'internal/message/catalogue');
  return Object.fromEntries(readdirSync(catalogue).map((language) => {
    const entries = Object.entries(parse(readFileSync(path.join(catalogue, language, 'playground.toml'), 'utf8')));
    return [language, Object.fromEntries(entries.map(([name, text]) => [`playground.${name}`, String(text).replace(/\{\{\.(\w+)\}\}/g, '{$1}')]))];
  }));
}

/** @type {import('esbuild').Plugin} */
const textImports = {
  name: 'text',
  setup(builder) {
    builder.onLoad({ filter: /./ }, ({ path: file, suffix }) =>
      (suffix === '?text' ? { contents: readFileSync(file, 'utf8').replaceAll('\r\n', '\n'), loader: 'text' } : undefined));
  },
};

/**
 * @param {string} entry
 * @param {import('esbuild').BuildOptions} [options]
 */
async function bundle(entry, options) {
  const [built] = await buildBundle({ ...options, entryPoints: [path.join(here, entry)], minify: true, charset: 'utf8', target: 'es2023', write: false });
  return built.text;
}

/** Returns the content of each file by its name. */
async function buildFiles() {
  /** @type {Map<string, Uint8Array | string>} */
  const files = new Map();
  /** @type {(name: string, content: Uint8Array | string) => string} */
  const add = (name, content) => {
    const named = nameByContent(name, content);
    files.set(named, content);
    return named;
  };

  const words = readWords();
  const module = buildModule();
  // Some hosts would unpack a file whose name ends in .gz, or have the browser do so.
  const loaded = { module: add('server.bin', module), moduleBytes: module.length, worker: add('worker.js', await buildWorker()) };
  const define = { WORDS: JSON.stringify(words), FILES: JSON.stringify(loaded) };
  /** @type {Record<string, string>} */
  const linked = {
    script: add('playground.js', await bundle('main.ts', { format: 'esm', define, plugins: [textImports] })),
    style: add('playground.css', await bundle('style.css')),
    icon: add('icon.svg', readFileSync(path.join(repository, 'editors/vscode/icon.svg'))),
  };
  // The page is in English until its script runs, for a search engine or a link's preview.
  const page = readFileSync(path.join(here, 'index.html'), 'utf8')
    .replace(/\{\{(\w+)\}\}/g, (_, name) => linked[name])
    .replace(/data-say-text="([^"]+)"[^>]*>/g, (tag, code) => tag + words.en[code].replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
  return files.set('index.html', page).set('offline.js', await bundle('offline/worker.ts', { format: 'iife' }));
}

async function main() {
  const { values } = parseArgs({ options: { out: { type: 'string' }, serve: { type: 'boolean' }, port: { type: 'string' } } });
  const folder = path.resolve(values.out ?? path.join(repository, 'dist', 'playground'));
  console.log('Building the playground. The first build takes a minute or two.');
  const files = await buildFiles();
  mkdirSync(folder, { recursive: true });
  for (const old of readdirSync(folder).filter((name) => /^(server|worker|playground|icon)-[0-9a-f]{10}\.\w+$/.test(name))) {
    rmSync(path.join(folder, old));
  }
  for (const [name, content] of files) {
    writeFileSync(path.join(folder, name), content);
  }
  copyFileSync(path.join(repository, 'LICENSE'), path.join(folder, 'LICENSE.txt'));
  writeNotices(folder);
  console.log(`Its files are in ${folder}`);
  if (values.serve) {
    const server = await context({});
    const { port } = await server.serve({ servedir: folder, host: '127.0.0.1', ...(values.port && { port: Number(values.port) }) });
    console.log(`Open http://localhost:${port}/`);
  }
}

try {
  await main();
} catch (error) {
  console.error(`The playground was not built: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
