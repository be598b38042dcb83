// What the package for a browser has in place of a server for one platform.

import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildModule, buildWorker } from '../../../web/server/build.mjs';

/** @type {import('esbuild').BuildOptions} */
export const webBundle = {
  entryPoints: [path.join(import.meta.dirname, 'main.ts')],
  platform: 'browser',
  format: 'cjs',
  target: 'es2023',
  alias: { 'node:path': 'path-browserify' },
};

/** @param {string} stage */
export async function buildWebServer(stage) {
  writeFileSync(path.join(stage, 'server.bin'), buildModule());
  writeFileSync(path.join(stage, 'worker.js'), await buildWorker());
}

/**
 * Returns the manifest of an extension that needs no disk and starts no program.
 * @param {any} manifest
 */
export function webManifest(manifest) {
  const web = structuredClone(manifest);
  web.browser = web.main;
  web.capabilities = { untrustedWorkspaces: { supported: true }, virtualWorkspaces: true };
  delete web.main;
  delete web.extensionKind;
  delete web.contributes.configuration.properties['loopLsp.serverPath'];
  return web;
}
