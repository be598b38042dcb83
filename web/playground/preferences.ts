// What is the reader's own, and so not in a link. A browser that blocks cookies refuses this storage too.

type Name = 'language' | 'theme';

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(`loop-lsp.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: Name, value: string): void {
  try {
    localStorage.setItem(`loop-lsp.${name}`, value);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
