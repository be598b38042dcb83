// The page runs on its own in a browser, or inside VS Code's panel or the playground, which send it new traces.

import type { Data } from './data';
import { required } from './dom';
import type { Lines, PageMessage, Update } from './messages';

declare const acquireVsCodeApi: (() => { postMessage(message: PageMessage): void }) | undefined;

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : (frameElement as { host?: ReturnType<NonNullable<typeof acquireVsCodeApi>> } | null)?.host;

export const inEditor = editor !== undefined;

/** Asks the editor to light some lines, or none. It scrolls to them only after a step, and not while its user types. */
export function reveal(lines: Lines | undefined, isStep: boolean): void {
  editor?.postMessage({ type: 'reveal', lines, isStep });
}

export function listenForUpdates(onData: (data: Data) => void, onProblem: (message: string | undefined) => void): void {
  if (!editor) {
    return;
  }
  let shown = required('data').textContent;
  addEventListener('message', ({ data: update, origin: sender }: MessageEvent<Update>) => {
    if (sender !== origin) {
      return;
    }
    if (update.type === 'data' && update.data !== shown) {
      shown = update.data;
      onData(JSON.parse(shown) as Data);
    }
    onProblem(update.type === 'problem' ? update.message : undefined);
  });
  editor.postMessage({ type: 'ready' });
}

/** Follows the editor's theme, or else the system's until the switch is used. */
export function followTheme(toggle: HTMLElement): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const kind = document.body.dataset.vscodeThemeKind;
    dataset.theme = recall('theme') ?? ((kind ? !kind.endsWith('light') : system.matches) ? 'dark' : 'light');
  };
  apply();
  system.addEventListener('change', apply);
  new MutationObserver(apply).observe(document.body, { attributeFilter: ['data-vscode-theme-kind'] });
  toggle.hidden = inEditor;
  toggle.addEventListener('click', () => {
    dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
    remember('theme', dataset.theme);
  });
}

/** Keeps a value across a reload of the page. A browser may refuse the storage, and then it is not kept. */
export function remember(name: string, value: string): void {
  try {
    sessionStorage.setItem(`${location.pathname} ${name}`, value);
  } catch {
    // The page works without it.
  }
}

/** The editor's panel shows one program after another at the same address, so it recalls nothing. */
export function recall(name: string): string | undefined {
  try {
    return inEditor ? undefined : (sessionStorage.getItem(`${location.pathname} ${name}`) ?? undefined);
  } catch {
    return undefined;
  }
}
