// The page has no words of its own. Its data holds the catalogue's page.toml, in the reader's language.

import type { Data } from './data';
import { element } from './dom';

let current: Pick<Data, 'language' | 'words'> = { language: 'en', words: {} };

/** Returns an entry with its placeholders filled. Write the code as a literal, so that a test can find it. */
export function say(code: `page.${string}`, values: Record<string, string | number> = {}): string {
  return (current.words[code] ?? code).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));
}

/** Writes a number with its digits grouped. */
export function grouped(number: number): string {
  return number.toLocaleString(current.language);
}

/** Takes the words of some data, and puts them where the markup names them. */
export function useWords(data: Data): void {
  current = data;
  document.documentElement.lang = data.language;
  for (const attribute of ['text', 'title', 'aria-label']) {
    for (const target of document.querySelectorAll(`[data-say-${attribute}]`)) {
      const words = say(target.getAttribute(`data-say-${attribute}`) as `page.${string}`);
      if (attribute === 'text') {
        target.replaceChildren(...words.split(/[[\]]/).map((part, index) => (index % 2 === 1 ? element('kbd', {}, part) : part)));
      } else {
        target.setAttribute(attribute, words);
      }
    }
  }
}
