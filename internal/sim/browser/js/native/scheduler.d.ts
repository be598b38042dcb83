import type { AbortSignal } from 'abort';

/** What a task hands down to its scheduler.yield calls. */
export interface Context {
  priority?: string;
  signal?: AbortSignal & { priority?: string };
}

export function post(
  api: string, callback: () => void, options: { priority: string; delay?: number; isContinuation?: boolean },
): { cancel(): void; setPriority(name: string): void };
/** That of the running job. An idle callback has only a priority. */
export function context(): Context | string | undefined;
export function setContext(context: Context): void;
