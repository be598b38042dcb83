// What build.mjs provides.

/** The catalogue's playground.toml in each language, by code, with each placeholder as {name}. */
declare const WORDS: Record<string, Record<string, string>>;

/** The files that the page loads after its script. */
declare const FILES: { module: string; moduleBytes: number; worker: string };

/** The text of a file. */
declare module '*?text' {
  const text: string;
  export default text;
}
