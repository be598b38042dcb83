// The JSON that data.go writes. Spans and sentences repeat, so steps refer to them by index.

export interface Data {
  title: string;
  /** What a function's page shows: the path's conditions, or a bug. It is empty for a whole program. */
  headline: string;
  language: string;
  /** The catalogue's entries for the page, by code, with each placeholder as {name}. */
  words: Record<string, string>;
  /** What a reader calls each queue that a job came from. */
  queues: Record<string, string>;
  models: Model[];
  /** The entry file comes first. */
  files: SourceFile[];
  /** The first is null, and stands for "nowhere in the user's code". */
  spans: (Span | null)[];
  sentences: string[];
  runs: RunData[];
  /** The one or two runs that the page opens with. */
  opening: number[];
}

export interface SourceFile {
  name: string;
  text: string;
  /** The number of document lines above the text, as in Markdown. */
  lineOffset: number;
}

/** Lines and columns start at 1, and the end is excluded. */
export interface Span {
  file: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Model {
  name: string;
  /** What a reader calls it. */
  title: string;
  /** Whose loop it runs. */
  host: 'browser' | 'node';
  /** The queues between whose jobs it runs no tick or microtask. */
  batches: string[];
}

/** One order of one model. */
export interface RunData {
  /** The name of its model. */
  model: string;
  /** How the file ran, such as "as CommonJS". */
  moduleKind: string;
  label: string;
  /** What a reader must know before trusting the run: its race, its assumptions, why it is incomplete. */
  notes: string[];
  /** Whether the real program would go on after the last step. */
  cut: boolean;
  /** Whether the hints speak of its model. They leave out one that lacks an API the program needs. */
  hinted: boolean;
  /** For each run, the index of the first log at which it differs from this one, or -1. */
  partings: number[];
  /** For each run, why it differs from this one, where the order of their callbacks shows that. */
  differences: string[];
  logs: Log[];
  jobs: JobData[];
  steps: Step[];
}

export interface Log {
  text: string;
  stream: 'stdout' | 'stderr' | 'alert';
  span: number;
  queue: string;
}

export interface JobData {
  id: number;
  queue: string;
  api: string;
  span: number;
  callback: number;
  /** The name of its callback, or of the function that it resumes. */
  function?: string;
  /** Whether it calls nothing, and only passes a promise's result on. */
  passesOn?: boolean;
  /** Whether the runtime's own JavaScript asked for it, on behalf of the call at its span. */
  builtIn?: boolean;
  /** The call or the worker that it belongs to, in a run that has several. */
  owner?: string;
  dueAt?: number;
  note?: string;
}

export interface Step {
  kind: 'waiting' | 'queued' | 'started' | 'finished' | 'cancelled' | 'logged' | 'entered' | 'waited' | 'ended'
    | 'returned' | 'called' | 'reported' | 'passed';
  job?: number;
  log?: number;
  time: number;
  /** The time, rounded as the sentences round it. */
  clock: number;
  turn: number;
  phase: string;
  /** Innermost first. */
  stack?: StackFrame[];
  /** Whether outer frames were left out. */
  deeper?: boolean;
  span?: number;
  owner?: string;
  /** An error that the console shows. */
  text?: string;
  sentence: number;
}

export interface StackFrame {
  name: string;
  span: number;
}
