import type { Span } from './data';
import { button, element } from './dom';
import { milliseconds, snippet } from './program';
import { callsListeners, resumes } from './run';
import type { Job, Run } from './run';
import { say } from './words';

/** What a lane's parts can ask of the page. */
export interface LaneActions {
  goToStep(step: number): void;
  /** Outlines a range of the source, or nothing. */
  point(span: Span | undefined): void;
}

/** The promise machinery's own jobs have no function of the user's to quote. */
const unwrittenJobs = ['adopt', 'forward'];

/** Draws a job. The same card waits in a queue and then sits at the bottom of the stack. */
export function jobCard(run: Run, job: Job, actions: LaneActions): HTMLElement {
  const { program } = run;
  const [call, callback] = [program.span(job.span), program.span(job.callback)];
  const place = program.place(call);
  const api = job.builtIn ? say('page.built-in') : unwrittenJobs.includes(job.api) ? say('page.promise') : job.api;
  const target = Number.isFinite(job.leftStep) ? job.leftStep : run.steps.length - 1;
  const what = describe(run, job);
  const title = [
    `${api} ${place}`.trim(),
    what.textContent,
    job.dueAt !== undefined && say('page.due-at', { time: milliseconds(job.dueAt) }),
    job.note,
    Number.isFinite(job.startedStep) ? say('page.card-help') : say('page.never-runs'),
  ];
  const card = button(
    { class: 'card', 'data-colour': job.queue, 'data-job': job.id, title: title.filter(Boolean).join('\n') },
    () => { actions.goToStep(target); },
    element('span', { class: 'origin' }, ownerLabel(run, job.owner), element('span', { class: 'api' }, job.queue === 'sync' ? '' : api), element('span', { class: 'place' }, place)),
    what,
  );
  card.addEventListener('pointerenter', () => { actions.point(callback ?? call); });
  card.addEventListener('pointerleave', () => { actions.point(undefined); });
  return card;
}

/** Labels something with the call or the worker that it belongs to. The first of those has a look of its own. */
export function ownerLabel(run: Run, owner: string | undefined): HTMLElement | false {
  return owner !== undefined && element('span', { class: owner === run.firstOwner ? 'owner first' : 'owner' }, owner);
}

/** Says what a job does. Code is quoted as a body only if the job really runs it. */
function describe(run: Run, job: Job): HTMLElement {
  const [call, callback] = [run.program.span(job.span), run.program.span(job.callback)];
  const what = (text: string, kind = ''): HTMLElement => element('span', { class: `what ${kind}` }, text);
  if (callsListeners(job)) {
    return what(say('page.listeners', { event: job.api }));
  }
  if (job.builtIn && !callback) {
    return what(say('page.internal-work'));
  }
  if (resumes(job)) {
    return what(job.function ? say('page.resume-function', { name: job.function }) : say('page.resume'));
  }
  if (unwrittenJobs.includes(job.api) || job.passesOn) {
    return what(job.api === 'adopt' ? say('page.adopt') : say('page.forward'));
  }
  if (callback) {
    return job.function ? what(`${job.function}()`) : what(snippet(run.program.quote(callback)), 'body');
  }
  if (job.queue === 'sync') {
    return what(say('page.script'));
  }
  if (job.queue === 'outside') {
    return what(say('page.answer'));
  }
  if (!call) {
    return what(say('page.internal-work'));
  }
  // The function that is written in the call did not run, so the call is quoted only up to it.
  return what(run.program.quote(call).replace(/(?:async\b|function\b|\([^()]*\) ?=>|[\w$]+ ?=>).*/, '…)'));
}

const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Flies a copy of a card from where it came from. The card itself would be clipped by its queue. */
export function fly(card: HTMLElement, from: DOMRect, duration: number): void {
  const to = card.getBoundingClientRect();
  if (stillness.matches || (from.left === to.left && from.top === to.top)) {
    return;
  }
  const copy = element('div', { class: 'flying', inert: '' }, card.cloneNode(true));
  Object.assign(copy.style, { left: `${to.left}px`, top: `${to.top}px`, width: `${to.width}px` });
  document.body.append(copy);
  card.animate({ opacity: [0, 0] }, duration);
  const flight = copy.animate({ translate: [`${from.left - to.left}px ${from.top - to.top}px`, '0 0'] }, { duration, easing: 'ease-in-out' });
  flight.onfinish = flight.oncancel = () => { copy.remove(); };
}
