// How the modules reach the loop's phases. `api` is the name that traces give the job.

/** An operation that the poll phase reports. Times are in milliseconds; see `work` in operation.go. */
export interface Work {
  steps?: number;
  least?: number;
  usual?: number;
  most?: number;
  usesPool?: boolean;
  computes?: boolean;
  channel?: string;
  rank?: number;
  joinsPoll?: boolean;
  isUnreferenced?: boolean;
  /** Whether its end changes nothing but what its own callback is given. */
  onlyReads?: boolean;
}

/** The store of each AsyncLocalStorage, which a job passes to those that it makes. */
export type Context = Map<object, unknown> | undefined;

export const entryPath: string;
/** What the program has put in process.env. */
export const environment: Record<string | symbol, string | undefined>;

export function tick(api: string, callback: CallableFunction, ...values: unknown[]): void;
export function pending(api: string, callback: () => void): void;
export function close(api: string, callback: () => void): void;
export function submit(api: string, callback: () => void, work: Work): void;
/** Counts what keeps the loop alive. */
export function countActive(): [operations: number, handles: number, timers: number, immediates: number];
/** Counts the poll phases that have begun. */
export function polls(): number;
/** Reports whether the program itself made the call, and not one of these modules. */
export function isUserCalling(): boolean;
/** Reports whether the innermost of the program's calls is in an installed package. */
export function isPackageCalling(): boolean;
/** Reports whether such a package's top level has led to the call. */
export function isPackageLoading(): boolean;
/** Ends the process as a signal does, with no `exit` event. */
export function dieBy(signal: string): never;
export function hasMicrotasks(): boolean;
export function context(): Context;
export function setContext(context: Context): void;
/** Keeps the loop alive until the function that it returns is called. */
export function hold(api: string): () => void;
