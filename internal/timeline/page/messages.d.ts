// What passes between the page and the editor that holds it: VS Code's panel or the playground.

/** Lines of the document, and the columns in the first and the last. All count from 1. */
export interface Lines {
  first: number;
  last: number;
  column: number;
  endColumn: number;
}

/** What the page sends: that it is listening, or the lines at work, after a step or with a new trace. */
export type PageMessage = { type: 'ready' } | { type: 'reveal'; lines?: Lines; isStep: boolean };

/** What the page is sent: a new trace, or the reason that there is none. */
export type Update = { type: 'data'; data: string } | { type: 'problem'; message: string };
