// Two runs are stepped together. They print their first logs in the same frame, their second logs
// in the same frame, and so on. Between two logs, like steps share a frame, and a run holds still
// while the other takes a step that it has no match for.

import { at, range } from './dom';
import type { Run } from './run';

/** The step that each run is at. */
export type Frame = number[];

export interface Alignment {
  frames: Frame[];
  /** Where the two runs stop printing the same thing, if they do. */
  parting: { frame: number; log: number } | undefined;
}

/** Matching takes time in proportion to the product of two stretches' lengths. */
const maxMatchingWork = 10_000;

export function align(runs: Run[]): Alignment {
  const [left, right] = [at(runs, 0), runs[1]];
  if (!right) {
    return { frames: left.steps.map((_, index) => [index]), parting: undefined };
  }
  const shared = Math.min(left.logSteps.length, right.logSteps.length);
  const anchors = range(0, shared).map((log): Frame => [at(left.logSteps, log), at(right.logSteps, log)]);
  const [leftKeys, rightKeys] = [stepKeys(left), stepKeys(right)];

  const frames: Frame[] = [[0, 0]];
  for (const anchor of [...anchors, [left.steps.length - 1, right.steps.length - 1]]) {
    const from = at(frames, frames.length - 1);
    const [leftStart, rightStart] = [at(from, 0) + 1, at(from, 1) + 1];
    for (const [a, b] of matches(leftKeys.slice(leftStart, at(anchor, 0)), rightKeys.slice(rightStart, at(anchor, 1)))) {
      advance(frames, [leftStart + a, rightStart + b]);
    }
    advance(frames, anchor);
  }
  return { frames, parting: findParting(left, right, frames) };
}

/** Returns the first frame in which a lane has reached a step. */
export function frameOf(frames: Frame[], lane: number, step: number): number {
  const found = frames.findIndex((frame) => at(frame, lane) >= step);
  return found < 0 ? frames.length - 1 : found;
}

/** Adds the frames up to a target. The run with less to do waits first, so that both arrive together. */
function advance(frames: Frame[], target: Frame): void {
  const from = at(frames, frames.length - 1);
  const distance = Math.max(...target.map((step, lane) => step - at(from, lane)));
  for (let remaining = distance - 1; remaining >= 0; remaining--) {
    frames.push(target.map((step, lane) => Math.max(at(from, lane), step - remaining)));
  }
}

function stepKeys(run: Run): string[] {
  return run.steps.map((step) => `${step.kind} ${run.jobOf(step)?.span ?? 0}`);
}

/** Returns the pairs of indexes in a longest common subsequence. */
function matches(left: string[], right: string[]): [number, number][] {
  if (left.length * right.length > maxMatchingWork) {
    return [];
  }
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  const length = (a: number, b: number): number => lengths[a * width + b] ?? 0;
  for (let a = left.length - 1; a >= 0; a--) {
    for (let b = right.length - 1; b >= 0; b--) {
      lengths[a * width + b] = left[a] === right[b] ? length(a + 1, b + 1) + 1 : Math.max(length(a + 1, b), length(a, b + 1));
    }
  }
  const pairs: [number, number][] = [];
  for (let a = 0, b = 0; a < left.length && b < right.length; ) {
    if (left[a] === right[b]) {
      pairs.push([a++, b++]);
    } else if (length(a + 1, b) >= length(a, b + 1)) {
      a++;
    } else {
      b++;
    }
  }
  return pairs;
}

function findParting(left: Run, right: Run, frames: Frame[]): Alignment['parting'] {
  const log = at(left.data.partings, left.program.data.runs.indexOf(right.data));
  if (log < 0) {
    return undefined;
  }
  // The runs part when they pick the callbacks that print those logs, which is before they print.
  const lastShared = log === 0 ? 0 : frameOf(frames, 0, at(left.logSteps, log - 1));
  const candidates = [left, right].flatMap((run, lane) => {
    const step = run.logSteps[log];
    if (step === undefined) {
      return [];
    }
    const started = frameOf(frames, lane, run.running(step)?.startedStep ?? step);
    return [started > lastShared ? started : frameOf(frames, lane, step)];
  });
  return { frame: Math.max(...candidates), log };
}
