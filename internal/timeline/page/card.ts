import type { Span } from './data';
import { button, element } from './dom';
import { milliseconds, snippet } from './program';
import { resumes } from './run';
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
  const api = unwrittenJobs.includes(job.api) ? say('page.promise') : job.api;
  const target = Number.isFinite(job.leftStep) ? job.leftStep : run.steps.length - 1;
  const title = [
    `${api} ${place}`.trim(),
    job.dueAt !== undefined && say('page.due-at', { time: milliseconds(job.dueAt) }),
    job.note,
    Number.isFinite(job.startedStep) ? say('page.card-help') : say('page.never-runs'),
  ];
  const card = button(
    { class: 'card', 'data-colour': job.queue, 'data-job': job.id, title: title.filter(Boolean).join('\n') },
    () => { actions.goToStep(target); },
    element('span', { class: 'what' }, describe(run, job)),
    element('span', { class: 'origin' }, element('span', { class: 'api' }, job.queue === 'sync' ? '' : api), element('span', { class: 'place' }, place)),
  );
  card.addEventListener('pointerenter', () => { actions.point(callback ?? call); });
  card.addEventListener('pointerleave', () => { actions.point(undefined); });
  return card;
}

function describe(run: Run, job: Job): string {
  const [call, callback] = [run.program.span(job.span), run.program.span(job.callback)];
  if (job.queue === 'sync') {
    return say('page.script');
  }
  if (job.queue === 'event' || job.queue === 'process') {
    return say('page.listeners', { event: job.api });
  }
  if (resumes(job)) {
    return job.functionName ? say('page.resume-function', { name: job.functionName }) : say('page.resume');
  }
  if (unwrittenJobs.includes(job.api)) {
    return job.api === 'adopt' ? say('page.adopt') : say('page.forward');
  }
  if (callback) {
    return job.functionName ? `${job.functionName}()` : snippet(run.program.quote(callback));
  }
  if (!call) {
    return say('page.internal-work');
  }
  // No function of the user's ran, so the call that asked for the job stands in, or the function written in it.
  const text = run.program.quote(call);
  return snippet(/^[\w$.]+\( ?((?:async|function|\(|[\w$]+ ?=>).*?)(?:, [\w$]+)?\)$/.exec(text)?.[1] ?? text);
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
