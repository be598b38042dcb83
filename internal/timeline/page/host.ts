// The page runs on its own in a browser, or inside VS Code's panel, which sends it new traces.

import type { Data } from './data';

declare const acquireVsCodeApi: (() => { postMessage(message: unknown): void }) | undefined;

type Update = { type: 'data'; data: string } | { type: 'problem'; message: string };

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;

export const inEditor = editor !== undefined;

/** Asks the editor to show some lines of the document, or to stop showing any. */
export function reveal(lines: { first: number; last: number } | undefined): void {
  editor?.postMessage({ type: 'reveal', lines });
}

export function listenForUpdates(onData: (data: Data) => void, onProblem: (message: string) => void): void {
  if (!editor) {
    return;
  }
  addEventListener('message', ({ data: update, origin: sender }: MessageEvent<Update>) => {
    if (sender !== origin) {
      return;
    }
    if (update.type === 'data') {
      onData(JSON.parse(update.data) as Data);
    } else {
      onProblem(update.message);
    }
  });
  editor.postMessage({ type: 'ready' });
}

/** Follows the editor's theme, or else the system's until the switch is used. */
export function followTheme(toggle: HTMLElement): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const kind = document.body.dataset.vscodeThemeKind;
    dataset.theme = (kind ? !kind.endsWith('light') : system.matches) ? 'dark' : 'light';
  };
  apply();
  system.addEventListener('change', apply);
  new MutationObserver(apply).observe(document.body, { attributeFilter: ['data-vscode-theme-kind'] });
  toggle.hidden = inEditor;
  toggle.addEventListener('click', () => { dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark'; });
}
