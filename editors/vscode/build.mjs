// Builds a .vsix that holds the extension and the server for one platform, or for a browser.

import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { buildBundle, writeNotices } from '../../tools/notices/notices.mjs';
import { buildWebServer, webBundle, webManifest } from './web/build.mjs';

const here = import.meta.dirname;
const repository = path.resolve(here, '../..');

/**
 * VS Code's name for each platform, and Go's.
 * @type {Record<string, {GOOS: string, GOARCH: string}>}
 */
const platforms = {
  'linux-x64': { GOOS: 'linux', GOARCH: 'amd64' },
  'linux-arm64': { GOOS: 'linux', GOARCH: 'arm64' },
  'alpine-x64': { GOOS: 'linux', GOARCH: 'amd64' },
  'alpine-arm64': { GOOS: 'linux', GOARCH: 'arm64' },
  'darwin-x64': { GOOS: 'darwin', GOARCH: 'amd64' },
  'darwin-arm64': { GOOS: 'darwin', GOARCH: 'arm64' },
  'win32-x64': { GOOS: 'windows', GOARCH: 'amd64' },
  'win32-arm64': { GOOS: 'windows', GOARCH: 'arm64' },
};

/**
 * @param {string} stage
 * @param {string} target
 * @param {string} version
 */
function buildServer(stage, target, version) {
  const output = path.join(stage, 'server', target.startsWith('win32') ? 'loop-lsp.exe' : 'loop-lsp');
  execFileSync('go', ['build', '-trimpath', '-ldflags', `-s -w -X main.version=${version}`, '-o', output, './cmd/loop-lsp'], {
    cwd: repository,
    env: { ...process.env, ...platforms[target], CGO_ENABLED: '0' },
    stdio: 'inherit',
  });
}

/**
 * @param {string} stage
 * @param {import('esbuild').BuildOptions} [departures]
 */
async function buildExtension(stage, departures) {
  await buildBundle({
    entryPoints: [path.join(here, 'src/desktop.ts')],
    outfile: path.join(stage, 'extension.js'),
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    ...departures,
  });
}

/**
 * Copies the README and its pictures, which the walkthrough shows too.
 * @param {string} stage
 */
function copyReadme(stage) {
  const readme = readFileSync(path.join(here, 'README.md'), 'utf8').replace(/(?<=!\[.*\]\()[^)]+/g, (source) => {
    const packed = `images/${path.basename(source)}`;
    cpSync(path.join(here, source), path.join(stage, packed));
    return packed;
  });
  writeFileSync(path.join(stage, 'README.md'), readme);
}

async function main() {
  const { values } = parseArgs({ options: { target: { type: 'string' }, out: { type: 'string' }, 'images-url': { type: 'string' } } });
  const target = values.target ?? `${process.platform}-${process.arch}`;
  if (target !== 'web' && !Object.hasOwn(platforms, target)) {
    throw new Error(`${target} is not a platform. Pass --target with one of: ${Object.keys(platforms).join(', ')}, web.`);
  }
  const packagePath = path.resolve(values.out ?? path.join(repository, 'dist', `loop-lsp-${target}.vsix`));
  let manifest = JSON.parse(readFileSync(path.join(here, 'package.json'), 'utf8'));

  const stage = mkdtempSync(path.join(tmpdir(), 'loop-lsp-vsix-'));
  try {
    if (target === 'web') {
      manifest = webManifest(manifest);
      await buildWebServer(stage);
      await buildExtension(stage, webBundle);
    } else {
      buildServer(stage, target, manifest.version);
      await buildExtension(stage);
    }
    writeNotices(stage, platforms[target]);
    copyReadme(stage);
    for (const name of ['icon.png', 'l10n', 'package.nls.json', 'package.nls.zh-cn.json']) {
      cpSync(path.join(here, name), path.join(stage, name), { recursive: true });
    }
    copyFileSync(path.join(repository, 'LICENSE'), path.join(stage, 'LICENSE.txt'));
    writeFileSync(path.join(stage, 'package.json'), JSON.stringify({ ...manifest, files: readdirSync(stage) }, null, 2));
    mkdirSync(path.dirname(packagePath), { recursive: true });
    // A marketplace and VS Code's page of an extension show only pictures that are at an HTTPS address.
    const pictures = { baseImagesUrl: values['images-url'], rewriteRelativeLinks: values['images-url'] !== undefined };
    await createVSIX({ cwd: stage, packagePath, target, dependencies: false, allowMissingRepository: true, ...pictures });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

try {
  await main();
} catch (error) {
  console.error(`The extension was not built: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
