// Links are kept for years. The ones written out here must go on being read, and are never changed.

import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { readLink, writeLink } from '../playground/link.ts';

const code = "setTimeout(() => console.log('后 😀'));\nconsole.log('first?');\n";
const packed = 'eJwrTi0JycxNzS8t0dDQVLC1U0jOzyvOz0nVy8lP11B_OqFP4cP8GQ3qmprWXCgyaZlFxSX26kBhACX3F1A';

assert.deepEqual(await readLink(`#v=1&kind=ts&runtime=node10&guess=1&code=${packed}`), { code, kind: 'ts', runtime: 'node10', guess: true });
assert.deepEqual(await readLink(`#code=${packed}&v=1&later=field`), { code, kind: 'js', runtime: 'all', guess: false });

for (const shared of [{ code, kind: 'html', runtime: 'browser', guess: true }, { code: '', kind: 'mjs', runtime: 'all', guess: false }]) {
  const link = await writeLink(shared);
  assert.match(link, /^#v=1&[\w&=-]+$/);
  assert.deepEqual(await readLink(link), shared);
}

for (let length = 0; length < packed.length; length++) {
  assert.equal(await readLink(`#v=1&code=${packed.slice(0, length)}`), 'damaged', `cut after ${length}`);
}
assert.equal(await readLink('#heading'), 'damaged');
assert.equal(await readLink(`#v=1&kind=cobol&code=${packed}`), 'damaged');
assert.equal(await readLink(`#v=2&code=${packed}`), 'newer');
assert.equal(await readLink(`#v=1&code=${deflateSync(Buffer.alloc(2 << 20)).toString('base64url')}`), 'too-large');
