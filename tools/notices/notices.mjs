// Lets the builds of the extension and the playground ship the licences of what they bundle.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'esbuild';

const repository = path.resolve(import.meta.dirname, '../..');

const noticesName = 'ThirdPartyNotices.txt';

/**
 * The folders of the npm packages in the bundles so far.
 * @type {Set<string>}
 */
const bundled = new Set();

/**
 * Runs esbuild, and notes the packages that it took. Every bundle that is shipped goes through here.
 * @param {import('esbuild').BuildOptions} options
 */
export async function buildBundle(options) {
  const { metafile, outputFiles = [] } = await build({ ...options, absWorkingDir: repository, bundle: true, metafile: true });
  for (const input of Object.keys(metafile.inputs)) {
    // A name such as (disabled):… stands for a file that was left out.
    const [folder] = /^(?!\().*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [];
    if (folder) {
      bundled.add(path.resolve(repository, folder));
    }
  }
  return outputFiles;
}

/**
 * Writes the licences of those packages, and of what is in the server for a platform.
 * @param {string} folder
 * @param {{GOOS: string, GOARCH: string}} [platform] Left out for a browser.
 */
export function writeNotices(folder, platform) {
  const server = platform ? [`${platform.GOOS}/${platform.GOARCH}`, './cmd/loop-lsp'] : ['js/wasm', './cmd/loop-lsp-web'];
  execFileSync('go', ['run', './tools/notices', '-o', path.join(folder, noticesName), '-for', ...server, ...bundled], { cwd: repository, stdio: 'inherit' });
}
