// The gallery's programs. They have no comments, so that they read the same in every language.

import chains from './examples/chains.js?text';
import click from './examples/click.html?text';
import escapesTry from './examples/escapes-try.js?text';
import executor from './examples/executor.js?text';
import first from './examples/first.js?text';
import forEach from './examples/for-each.js?text';
import frame from './examples/frame.js?text';
import interview from './examples/interview.js?text';
import phases from './examples/phases.js?text';
import race from './examples/race.js?text';
import stale from './examples/stale.js?text';
import versions from './examples/versions.js?text';
import type { Shared } from './link';
import { say } from './words';

export interface Example extends Omit<Shared, 'guess'> {
  title: string;
  /** What to look for. It is shown while guessing too, so it gives no answer away. */
  prompt: string;
}

export interface Group {
  title: string;
  /** The timeline's name for a queue, whose colour the group takes. */
  colour: string;
  examples: Example[];
}

function example(code: string, title: string, prompt: string, runtime: Shared['runtime'] = 'all', kind: Shared['kind'] = 'js'): Example {
  return { code, title, prompt, runtime, kind };
}

/** Returns the gallery in the current language. */
export function groups(): Group[] {
  return [
    { title: say('playground.group-puzzles'), colour: 'microtask', examples: [
      example(first, say('playground.first'), say('playground.first-prompt')),
      example(executor, say('playground.executor'), say('playground.executor-prompt')),
      example(interview, say('playground.interview'), say('playground.interview-prompt')),
      example(chains, say('playground.chains'), say('playground.chains-prompt')),
    ] },
    { title: say('playground.group-node'), colour: 'immediate', examples: [
      example(phases, say('playground.phases'), say('playground.phases-prompt'), 'node'),
      example(race, say('playground.race'), say('playground.race-prompt'), 'node'),
      example(versions, say('playground.versions'), say('playground.versions-prompt')),
    ] },
    { title: say('playground.group-page'), colour: 'network', examples: [
      example(click, say('playground.click'), say('playground.click-prompt'), 'browser', 'html'),
      example(frame, say('playground.frame'), say('playground.frame-prompt'), 'browser'),
    ] },
    { title: say('playground.group-bugs'), colour: 'event', examples: [
      example(stale, say('playground.stale'), say('playground.stale-prompt'), 'browser'),
      example(forEach, say('playground.for-each'), say('playground.for-each-prompt')),
      example(escapesTry, say('playground.escapes-try'), say('playground.escapes-try-prompt'), 'browser'),
    ] },
  ];
}

export function examples(): Example[] {
  return groups().flatMap((group) => group.examples);
}
