// The address holds the program, after the #, which a browser sends to no server. Links are kept for
// years, so a version must always be read as docs/playground.md describes it.

export const kinds = ['js', 'mjs', 'ts', 'html'] as const;
export const runtimes = ['all', 'browser', 'node', 'node10'] as const;

export interface Shared {
  code: string;
  kind: (typeof kinds)[number];
  runtime: (typeof runtimes)[number];
  guess: boolean;
}

/** The server runs no larger file, and a small link could unpack to any size. */
const mostBytes = 1 << 20;

export type Fault = 'newer' | 'damaged' | 'too-large';

export async function writeLink({ code, kind, runtime, guess }: Shared): Promise<string> {
  const packed = new Uint8Array(await new Response(new Blob([code]).stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  const encoded = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#v=1&kind=${kind}&runtime=${runtime}${guess ? '&guess=1' : ''}&code=${encoded}`;
}

export async function readLink(fragment: string): Promise<Shared | Fault> {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  if (fields.get('v') !== '1') {
    return Number(fields.get('v')) > 1 ? 'newer' : 'damaged';
  }
  const kind = kinds.find((known) => known === (fields.get('kind') ?? 'js'));
  const runtime = runtimes.find((known) => known === (fields.get('runtime') ?? 'all'));
  if (!kind || !runtime) {
    return 'damaged';
  }
  try {
    const code = await unpack(fields.get('code') ?? '');
    return code === undefined ? 'too-large' : { code, kind, runtime, guess: fields.get('guess') === '1' };
  } catch {
    return 'damaged';
  }
}

async function unpack(encoded: string): Promise<string | undefined> {
  const packed = Uint8Array.from(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > mostBytes) {
      await reader.cancel();
      return undefined;
    }
  }
  return new Blob(parts).text();
}
