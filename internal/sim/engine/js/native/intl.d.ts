/** Makes a function that compares texts as en-US does. */
export function collator(isNumeric: boolean, ignoresCase: boolean, ignoresAccents: boolean): (first: string, second: string) => number;
/** Gives a language tag in its usual spelling, and undefined for what is none. */
export function canonicalLocale(tag: string): string | undefined;
/** Cuts a text into graphemes, words or sentences. */
export function segments(text: string, granularity: string): string[];
/** Gives an IANA zone's short name and its seconds ahead of UTC at a time, and undefined if there is no such zone. */
export function zoneAt(name: string, time: number): [abbreviation: string, offset: number] | undefined;
