// Builds the two files that run the server in a browser, for the playground and for the web extension.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildBundle } from '../../tools/notices/notices.mjs';

export const repository = path.resolve(import.meta.dirname, '../..');

/** Linking and compressing take a while, so their results are kept here for as long as the source is the same. */
const kept = path.join(repository, 'dist', 'wasm');

/**
 * These turn inlining off but in the packages where a simulation spends its time, which saves an eighth of the download.
 * They stand in a file so that `go vet` can be given them too, and share the compilation.
 */
const sizeFlags = readFileSync(path.join(repository, 'cmd/loop-lsp-web/build.flags'), 'utf8').trim().split(/\s+/);

/**
 * Returns a name that changes with the content, so that a browser may keep the file for good.
 * @param {string} name
 * @param {Uint8Array | string} content
 */
export function nameByContent(name, content) {
  const { name: stem, ext } = path.parse(name);
  return `${stem}-${createHash('sha256').update(content).digest('hex').slice(0, 10)}${ext}`;
}

/** Builds cmd/loop-lsp-web, and returns it gzipped. */
export function buildModule() {
  const { version } = JSON.parse(readFileSync(path.join(repository, 'editors/vscode/package.json'), 'utf8'));
  const linked = path.join(kept, 'loop-lsp-web.wasm');
  mkdirSync(kept, { recursive: true });
  execFileSync('go', ['build', ...sizeFlags, '-trimpath', '-buildvcs=false', '-ldflags', `-s -w -X main.version=${version}`, '-o', linked, './cmd/loop-lsp-web'], {
    cwd: repository,
    env: { ...process.env, GOOS: 'js', GOARCH: 'wasm', CGO_ENABLED: '0' },
    stdio: 'inherit',
  });
  const module = readFileSync(linked);
  const packed = path.join(kept, nameByContent('loop-lsp-web.gz', module));
  if (!existsSync(packed)) {
    for (const old of readdirSync(kept).filter((name) => name.endsWith('.gz'))) {
      rmSync(path.join(kept, old), { force: true });
    }
    const draft = `${packed}.${process.pid}`;
    writeFileSync(draft, gzipSync(module, { level: 9 }));
    renameSync(draft, packed);
  }
  return readFileSync(packed);
}

/** Bundles worker.ts with the glue of the Go that builds the module. */
export async function buildWorker() {
  const goRoot = execFileSync('go', ['env', 'GOROOT'], { cwd: repository, encoding: 'utf8' }).trim();
  const [worker] = await buildBundle({
    entryPoints: [path.join(import.meta.dirname, 'worker.ts')],
    alias: { 'go/wasm_exec.js': path.join(goRoot, 'lib/wasm/wasm_exec.js') },
    minify: true,
    target: 'es2023',
    write: false,
  });
  return worker.text;
}
