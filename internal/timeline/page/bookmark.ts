// Finds an event again in the trace of an edited program. An event is known by what happens and by
// the code that it is about, and that code by where the edit has moved it.

import { at } from './dom';
import type { Run } from './run';

/** Returns the step of the same event, or else of the last one before it that is still there. */
export function findAgain(before: Run, step: number, after: Run): { step: number; isSame: boolean } {
  const move = mover(at(before.program.data.files, 0).text, at(after.program.data.files, 0).text);
  const steps = new Map(eventNames(after, (offset) => offset).map((name, index) => [name, index]));
  const names = eventNames(before, move);
  for (let index = step; index > 0; index--) {
    const found = steps.get(at(names, index));
    if (found !== undefined) {
      return { step: found, isSame: index === step };
    }
  }
  return { step: 0, isSame: step === 0 };
}

/** Gives each step a name that no other step of its run has. */
function eventNames(run: Run, move: (offset: number) => number): string[] {
  const lineStarts = [0, ...[...at(run.program.data.files, 0).text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
  const place = (index: number | undefined): string => {
    const span = run.program.span(index);
    if (!span) {
      return '';
    }
    return span.file === 0 ? String(move((lineStarts[span.line - 1] ?? 0) + span.column - 1)) : `${run.program.place(span)}:${span.column}`;
  };
  const counts = new Map<string, number>();
  let lastOfJob = '';
  return run.steps.map((step) => {
    const job = run.jobOf(step);
    // A script starts where its text does, whatever is typed there. The loop's own steps have no
    // code, and are known by the step that they follow.
    const subject = job ? [job.api, job.queue === 'sync' ? '' : place(job.span), place(step.span), place(step.stack?.at(-1)?.span)] : [lastOfJob];
    const event = step.kind === 'ended' ? step.kind : [step.kind, ...subject].join(' ');
    const count = (counts.get(event) ?? 0) + 1;
    counts.set(event, count);
    const name = `${event} ${count}`;
    lastOfJob = job ? name : lastOfJob;
    return name;
  });
}

/** Maps the offsets of a text to those of its edited form. What was replaced maps to -1. */
function mover(before: string, after: string): (offset: number) => number {
  const shorter = Math.min(before.length, after.length);
  let sameStart = 0;
  while (sameStart < shorter && before[sameStart] === after[sameStart]) {
    sameStart++;
  }
  // A line typed above another often starts as that does, so only whole lines count before the end has been matched.
  const wholeLines = before.slice(0, sameStart).lastIndexOf('\n') + 1;
  let sameEnd = 0;
  while (sameEnd < shorter - wholeLines && before.at(-1 - sameEnd) === after.at(-1 - sameEnd)) {
    sameEnd++;
  }
  return (offset) => (offset >= before.length - sameEnd ? offset + after.length - before.length : offset < Math.min(sameStart, shorter - sameEnd) ? offset : -1);
}
