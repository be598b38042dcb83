/** The members that the modules themselves use. Most come from process-members.js, on first use. */
export interface Process extends Events.Emitter {
  exitCode: number | undefined;
  pid: number;
  noDeprecation?: boolean;
  stdout: Streams.Writable;
  stderr: Streams.Writable;
  exit(code?: number): never;
  emitWarning(warning: unknown, type?: string, code?: string): void;
}

export const process: Process;
export const global: typeof globalThis;
