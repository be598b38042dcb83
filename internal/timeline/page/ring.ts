import { at, shape } from './dom';
import { checkpoint, loopOf } from './loops';
import type { Loop } from './loops';
import type { Run } from './run';
import { say } from './words';

const radius = 55;
const labelRadius = 71;
const gapDegrees = 5;
/** Two small arrows: from the script into the ring, and from the ring to the exit. */
const routes = 'M-68-72Q-48-72-37-61m-1-6l1 6l-6-1M37-61Q48-72 67-72m-5-4l5 4l-5 4';

/** The loop as a ring of stages, with a marker that travels round it. */
export class Ring {
  readonly root: SVGSVGElement;
  private readonly loop: Loop;
  private readonly stages: SVGElement[];
  private readonly inner: SVGElement[];
  private readonly marker: SVGElement;
  private readonly entry = pill(say('page.script'), 'sync', -98, -72, 54);
  private readonly exit = pill(say('page.exit'), 'none', 94, -72, 46);
  private angle = 0;
  private lastStep = 0;

  constructor(private readonly run: Run) {
    this.loop = loopOf(run.model);
    const sweep = 360 / this.loop.stages.length;
    this.stages = this.loop.stages.map((stage, index) => {
      const [x, y] = point(labelRadius, index * sweep);
      const anchor = Math.abs(x) < 1 ? 'middle' : x > 0 ? 'start' : 'end';
      return shape(
        'g',
        { class: 'stage', 'data-colour': stage.colour, 'data-stage': stage.label },
        shape('title', {}, stage.help),
        shape('path', { d: arrow((index - 0.5) * sweep + gapDegrees / 2, (index + 0.5) * sweep - gapDegrees / 2) }),
        shape('text', { x, y: anchor === 'middle' ? y * 1.08 : y, 'text-anchor': anchor }, stage.label),
      );
    });
    this.inner = this.loop.inner.map((row, index) => pill(row.label, at(row.queues, 0), 0, index * 23 - 11.5, 78));
    this.marker = shape('g', { class: 'marker' }, shape('circle', { cy: -radius, r: 5 }));
    // A function is called from somewhere that the run does not show, and the program goes on after it.
    const outside = run.model.host === 'browser' || run.program.data.headline ? [] : [this.entry, this.exit, shape('path', { class: 'route', d: routes })];
    const viewBox = run.model.host === 'browser' ? '-110 -88 264 176' : '-132 -88 264 176';
    this.root = shape('svg', { class: 'ring', viewBox, role: 'img' }, ...this.stages, ...this.inner, ...outside, this.marker);
  }

  show(index: number): void {
    const { phase, kind } = this.run.step(index);
    const queue = this.drainingQueue(index);
    const inBrowser = this.run.model.host === 'browser';
    // A page's script is a task like any other, and a browser that sleeps is idle.
    const ownPhase = inBrowser && kind === 'waited' ? 'idle' : inBrowser && phase === 'main' ? 'task' : phase;
    const isOver = kind === 'ended' && !this.run.data.cut;
    const litPhase = isOver ? '' : inBrowser && queue === 'microtask' ? checkpoint : ownPhase;
    const lit = this.loop.stages.findIndex((stage) => stage.phase === litPhase);

    this.stages.forEach((stage, position) => stage.classList.toggle('lit', position === lit));
    this.inner.forEach((pill, position) => pill.classList.toggle('lit', at(this.loop.inner, position).queues[0] === queue));
    this.entry.classList.toggle('lit', litPhase === 'main');
    this.exit.classList.toggle('lit', phase === 'exit' || isOver);
    const stage = this.loop.stages[lit]?.label ?? (litPhase === 'main' ? say('page.script') : say('page.exit'));
    this.root.setAttribute('aria-label', isOver ? say('page.ring-ended') : say('page.ring-at', { stage }));
    this.moveMarker(lit, index);
  }

  /** Returns the queue of the job that runs, or that has just finished with more of its queue to come. */
  private drainingQueue(index: number): string | undefined {
    const step = this.run.step(index);
    return (step.kind === 'finished' ? this.run.jobOf(step) : this.run.running(index))?.queue;
  }

  /** The marker goes clockwise as time goes forward, so that it is seen to pass the empty stages. */
  private moveMarker(stage: number, index: number): void {
    this.marker.classList.toggle('away', stage < 0);
    if (stage >= 0) {
      const target = (stage * 360) / this.loop.stages.length;
      const clockwise = (((target - this.angle) % 360) + 360) % 360;
      const forward = index >= this.lastStep;
      const newTurn = Math.abs(index - this.lastStep) === 1 && this.run.step(forward ? index : this.lastStep).kind === 'entered';
      this.angle += clockwise === 0 ? (newTurn && !this.wasAway() ? (forward ? 360 : -360) : 0) : forward ? clockwise : clockwise - 360;
      this.marker.style.transform = `rotate(${this.angle}deg)`;
    }
    this.lastStep = index;
  }

  private wasAway(): boolean {
    return this.run.model.host !== 'browser' && this.run.step(this.lastStep).phase === 'main';
  }
}

/** Zero degrees is at the top. */
function point(distance: number, degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  return [Number((distance * Math.sin(radians)).toFixed(2)), Number((-distance * Math.cos(radians)).toFixed(2))];
}

/** Returns the outline of a curved arrow that points clockwise. */
function arrow(from: number, to: number): string {
  const [outer, inner, tip] = [radius + 9, radius - 9, 4];
  const corner = (distance: number, degrees: number): string => point(distance, degrees).join(' ');
  return [
    `M${corner(outer, from - tip)}`,
    `A${outer} ${outer} 0 0 1 ${corner(outer, to - tip)}`,
    `L${corner(radius, to + tip)}L${corner(inner, to - tip)}`,
    `A${inner} ${inner} 0 0 0 ${corner(inner, from - tip)}`,
    `L${corner(radius, from + tip)}Z`,
  ].join('');
}

function pill(label: string, colour: string, x: number, y: number, width: number): SVGElement {
  return shape(
    'g',
    { class: 'pill', 'data-colour': colour, 'data-stage': label },
    shape('rect', { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 }),
    shape('text', { x, y, 'text-anchor': 'middle' }, label),
  );
}
