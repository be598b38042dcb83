import { frameOf } from './align';
import { findAgain } from './bookmark';
import type { Data } from './data';
import { at, prose, range, required } from './dom';
import { recall, remember, reveal } from './host';
import { Program } from './program';
import type { Run } from './run';
import { View } from './view';
import { grouped, say, useWords } from './words';

/** At normal speed, a step stays long enough for its sentence to be skimmed. */
const stepTime = 1600;
const maxFlightTime = 350;

/** Holds the position in the timeline and the choice of runs, and moves them. */
export class Player {
  private program: Program;
  private chosen: number[];
  private view: View;
  private position = 0;
  private speed = 1;
  private timer: number | undefined;
  /** Where the reader was, while that is missing from the program, as it is when a line is half typed. */
  private lost: { runs: Run[]; isOpening: boolean; lane: number; step: number } | undefined;

  constructor(data: Data) {
    useWords(data);
    this.program = new Program(data);
    // The file may have been written anew since, with fewer runs.
    const [position = 0, ...chosen] = recall('place')?.split(',').map(Number) ?? [];
    this.chosen = chosen.length > 0 && chosen.every((index) => index < data.runs.length) ? chosen : data.opening;
    this.view = this.createView();
    this.show(position);
  }

  /** Takes the trace of an edited program, and stays with the same runs and at the same event where it can. */
  load(data: Data): void {
    const lane = this.view.movingLanes(this.position)[0] ?? 0;
    const isOpening = String(this.chosen) === String(this.program.data.opening);
    const wanted = this.lost ?? { runs: this.view.runs, isOpening, lane, step: at(this.view.frame(this.position), lane) };
    const kept = wanted.runs.map(({ data: { model, label } }) => {
      const same = data.runs.findIndex((run) => run.model === model && run.label === label);
      return same >= 0 ? same : data.runs.findIndex((run) => run.model === model);
    });
    useWords(data);
    this.program = new Program(data);
    this.chosen = wanted.isOpening || kept.includes(-1) ? data.opening : kept;
    this.view = this.createView();

    const newLane = Math.max(0, this.chosen.indexOf(at(kept, wanted.lane)));
    const { step, isSame } = findAgain(at(wanted.runs, wanted.lane), wanted.step, at(this.view.runs, newLane));
    const hasRuns = wanted.isOpening || this.view.runs.every((run, index) => run.data.label === wanted.runs[index]?.data.label);
    this.lost = isSame && hasRuns ? undefined : wanted;
    this.draw(frameOf(this.view.alignment.frames, newLane, step), 0);
    reveal(this.view.lines(this.position), false);
  }

  goTo(frame: number): void {
    this.pause();
    this.show(frame);
  }

  step(direction: 1 | -1): void {
    this.goTo(this.position + direction);
  }

  /** Goes to the next or the previous log, or to the end where there is none. */
  stepByLog(direction: 1 | -1): void {
    let frame = this.position + direction;
    while (frame > 0 && frame < this.view.lastFrame && !this.view.printsAt(frame)) {
      frame += direction;
    }
    this.goTo(frame);
  }

  goToParting(): void {
    this.goTo(this.view.alignment.parting?.frame ?? this.position);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
  }

  togglePlay(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    this.show(this.position === this.view.lastFrame ? 0 : this.position + 1);
    this.scheduleStep();
  }

  /** Takes the second run away, or adds one, by preference one that prints another order. */
  toggleComparison(): void {
    const first = at(this.chosen, 0);
    const { runs } = this.program.data;
    const others = range(0, runs.length).filter((index) => index !== first);
    const hinted = others.filter((index) => at(runs, index).hinted);
    const second = hinted.find((index) => at(at(runs, first).partings, index) >= 0) ?? hinted[0] ?? others[0];
    this.choose(this.chosen.length > 1 || second === undefined ? [first] : [first, second], 0);
  }

  private scheduleStep(): void {
    if (this.position === this.view.lastFrame) {
      this.pause();
      return;
    }
    this.timer = setTimeout(() => {
      this.show(this.position + 1);
      this.scheduleStep();
    }, stepTime / this.speed);
    this.showPlaying();
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.showPlaying();
  }

  private showPlaying(): void {
    required('play').setAttribute('aria-pressed', String(this.timer !== undefined));
  }

  /** Changes the runs. The position follows the lane that stays, or starts again if none does. */
  private choose(chosen: number[], steadyLane: number | undefined): void {
    const step = steadyLane === undefined ? 0 : at(this.view.frame(this.position), steadyLane);
    const controls = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('.lane header :is(button, select)')];
    const focused = controls().findIndex((control) => control.matches(':focus-visible, select:focus'));
    this.chosen = chosen;
    this.view = this.createView();
    this.position = frameOf(this.view.alignment.frames, steadyLane ?? 0, step);
    this.goTo(this.position);
    controls()[focused]?.focus();
  }

  private createView(): View {
    const actions = {
      goTo: (frame: number) => { this.goTo(frame); },
      choose: (lane: number, run: number) => { this.choose(this.chosen.with(lane, run), this.chosen.length > 1 ? 1 - lane : undefined); },
    };
    const view = new View(this.program, this.chosen, actions, (file, line) => {
      const frames = view.framesOfLine(file, line);
      this.goTo(frames.find((frame) => frame > this.position) ?? frames[0] ?? this.position);
    });
    const { title, headline, runs } = this.program.data;
    document.title = say('page.title', { name: title });
    required('title').textContent = title;
    required('headline').hidden = !headline;
    required('headline').replaceChildren(...prose(headline));
    required('difference').hidden = !view.difference();
    required('reason').replaceChildren(...prose(view.difference()));
    required('compare').hidden = runs.length < 2;
    required('compare').setAttribute('aria-pressed', String(this.chosen.length > 1));
    required('cut').hidden = !view.runs.some((run) => run.data.cut);
    const verdict = required('verdict');
    verdict.hidden = this.chosen.length < 2;
    verdict.textContent = view.verdict();
    verdict.toggleAttribute('disabled', !view.alignment.parting);
    return view;
  }

  /** Moves because the reader wants to. */
  private show(frame: number): void {
    const next = Math.max(0, Math.min(frame, this.view.lastFrame));
    const flightTime = this.timer === undefined ? maxFlightTime : Math.min(maxFlightTime, stepTime / this.speed / 2);
    this.lost = undefined;
    this.draw(next, next === this.position + 1 && flightTime > 60 ? flightTime : 0);
    reveal(this.view.lines(next), true);
    // No voice keeps up with quick play.
    if (this.timer === undefined || this.speed <= 1 || next === this.view.lastFrame) {
      required('announcer').textContent = say('page.announcement', { step: this.spokenPosition(), sentence: this.view.spoken(next) });
    }
  }

  private draw(frame: number, flightTime: number): void {
    this.position = frame;
    this.view.show(frame, flightTime, this.spokenPosition());
    remember('place', String([frame, ...this.chosen]));
    required('position').textContent = `${grouped(frame + 1)} / ${grouped(this.view.lastFrame + 1)}`;
    document.body.classList.toggle('at-parting', frame === this.view.alignment.parting?.frame);
  }

  private spokenPosition(): string {
    return say('page.step-of', { step: grouped(this.position + 1), steps: grouped(this.view.lastFrame + 1) });
  }
}
