// The playground has no words of its own. The build gives it the catalogue's playground.toml, which
// it needs before the server has loaded.

type Code = `playground.${string}`;

let current = 'en';

export function language(): string {
  return current;
}

/** Lists the languages, each under the name that its own speakers use. */
export function languages(): { tag: string; name: string }[] {
  return Object.keys(WORDS).map((tag) => ({ tag, name: new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag }));
}

/** Returns an entry with its placeholders filled. Write the code as a literal, so that a test can find it. */
export function say(code: Code, values: Record<string, string | number> = {}): string {
  return (WORDS[current]?.[code] ?? code).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));
}

/** Takes the first of some language tags that the catalogue has, and puts its words where the markup names them. */
export function useLanguage(wanted: readonly string[]): void {
  current = wanted.map((tag) => tag.toLowerCase().split('-')[0] ?? '').find((tag) => Object.hasOwn(WORDS, tag)) ?? 'en';
  document.documentElement.lang = current;
  for (const attribute of ['text', 'title', 'aria-label']) {
    for (const target of document.querySelectorAll(`[data-say-${attribute}]`)) {
      const words = say(target.getAttribute(`data-say-${attribute}`) as Code);
      if (attribute === 'text') {
        target.textContent = words;
      } else {
        target.setAttribute(attribute, words);
      }
    }
  }
}
