import type { Alignment } from './align';
import { at, element, shape } from './dom';
import type { Run } from './run';
import { say } from './words';

/** The scrubber: a band for each run, coloured by the queue whose job is running, with a tick for each log. */
export class Track {
  readonly root: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly future = element('div', { class: 'future' });
  private readonly frameCount: number;

  constructor(runs: Run[], { frames, parting }: Alignment, goTo: (frame: number) => void) {
    this.frameCount = frames.length;
    this.slider = element('input', { type: 'range', min: 0, max: frames.length - 1, value: 0, 'aria-label': say('page.track') });
    this.slider.addEventListener('input', () => { goTo(this.slider.valueAsNumber); });
    const bands = runs.map((run, lane) => band(run, frames.map((frame) => at(frame, lane))));
    const picture = element('div', { class: 'bands' }, ...bands, this.future);
    if (parting) {
      const marker = element('div', { class: 'parting-marker' });
      marker.style.left = this.percentage(parting.frame);
      picture.append(marker);
    }
    this.root = element('div', { class: 'track' }, picture, this.slider);
  }

  show(frame: number, spokenPosition: string): void {
    this.slider.ariaValueText = spokenPosition;
    this.slider.value = String(frame);
    this.future.style.left = this.percentage(frame);
  }

  private percentage(frame: number): string {
    return `${(100 * frame) / Math.max(1, this.frameCount - 1)}%`;
  }
}

/** Draws one path per colour, so that the picture stays a handful of elements however long the run is. */
function band(run: Run, steps: number[]): HTMLElement {
  const blocks = new Map<string, string>();
  const ticks: number[] = [];
  let start = 0;
  for (const [frame, step] of steps.entries()) {
    const job = run.running(step);
    const next = steps[frame + 1];
    if (next === undefined || run.running(next) !== job) {
      if (job) {
        blocks.set(job.queue, `${blocks.get(job.queue) ?? ''}M${start} 0H${frame + 1}V1H${start}Z`);
      }
      start = frame + 1;
    }
    if (run.step(step).kind === 'logged' && steps[frame - 1] !== step) {
      ticks.push((100 * frame) / Math.max(1, steps.length - 1));
    }
  }
  const picture = shape(
    'svg',
    { viewBox: `0 0 ${Math.max(1, steps.length - 1)} 1`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    ...[...blocks].map(([queue, path]) => shape('path', { class: 'block', 'data-colour': queue, d: path })),
  );
  // Past a few hundred, ticks would merge into a line that hides the colours.
  const dots = ticks.length <= 200 && shape('svg', { class: 'ticks', 'aria-hidden': 'true' }, ...ticks.map((tick) => shape('circle', { cx: `${tick}%`, cy: '50%', r: 2.5 })));
  return element('div', { class: run.data.cut ? 'band cut' : 'band' }, picture, dots);
}
