// Element.animate, as far as time goes. The keyframes are not applied.
//
// An animation starts when its first frame has been shown. It ends at the start of the first frame
// after its time is up: finished settles there, and the finish event follows before the frame callbacks.

const { Event, EventTarget, defineHandlers, fire } = require('event-target');
const { expose, exception, internal } = require('interface');
const { atStage, stages } = require('native/frames');
const tasks = require('native/tasks');
const { defineEvent } = require('window-events');

/** @import { Element } from 'dom/types' */
/** @typedef {number | {duration?: unknown, delay?: number, endDelay?: number, iterations?: number, id?: string, fill?: string}} Options */

const AnimationPlaybackEvent = defineEvent('AnimationPlaybackEvent', Event, { currentTime: /** @type {number | null} */ (null) });

/** @type {Map<Animation, Element>} */
const targets = new Map();

/**
 * What the animations that wait for their first frame do once it has been shown.
 * @type {(() => void)[]}
 */
let starting = [];

/** @param {() => void} start */
function afterFirstFrame(start) {
  if (starting.push(start) > 1) return;
  atStage(stages.paint, 'animate', () => {
    const started = starting;
    starting = [];
    tasks.arrive('animate', () => started.forEach((each) => each()), 'event', 0.1, 35);
  });
}

function newPromise() {
  /** @type {PromiseWithResolvers<Animation>} */
  const parts = Promise.withResolvers();
  return { ...parts, isSettled: false };
}

class Animation extends EventTarget {
  #end;
  /** @type {'idle' | 'running' | 'paused'} */
  #intent = 'idle';
  #isPending = false;
  #rate = 1;
  /** The animation's time when it last started or stopped, and the clock's if it is moving. */
  #heldTime = 0;
  /** @type {number | undefined} */
  #since;
  /** Grows with each change, so that what was queued for an earlier one can tell. */
  #version = 0;
  #ready = newPromise();
  #finished = newPromise();

  /**
   * @param {symbol} key
   * @param {number} end
   */
  constructor(key, end) {
    if (key !== internal) host.unmodelled('new Animation');
    super();
    this.#end = end;
    this.id = '';
  }

  get ready() { return this.#ready.promise; }
  get finished() { return this.#finished.promise; }
  get pending() { return this.#isPending; }
  get playState() { return this.#intent === 'running' && this.#remaining() <= 0 && this.#since === undefined ? 'finished' : this.#intent; }
  get playbackRate() { return this.#rate; }
  set playbackRate(rate) { this.#change(() => (this.#rate = Number(rate))); }

  get currentTime() {
    if (this.#since !== undefined) host.assume('browser.animation-time');
    return this.#intent === 'idle' ? null : this.#time();
  }

  set currentTime(time) { this.#change(() => (this.#heldTime = Number(time))); }

  play() {
    if (this.playState === 'running') return;
    this.#change(() => {
      if (this.#intent === 'idle' || this.#remaining() <= 0) this.#heldTime = this.#rate < 0 ? this.#end : 0;
      this.#intent = 'running';
      this.#becomePending();
    });
  }

  pause() {
    if (this.#intent === 'paused') return;
    this.#change(() => {
      this.#intent = 'paused';
      this.#becomePending();
    });
  }

  reverse() {
    const wasOver = this.playState !== 'running';
    this.#change(() => {
      this.#rate = -this.#rate;
      if (wasOver && this.#intent !== 'paused') this.#heldTime = this.#rate < 0 ? this.#end : 0;
      this.#intent = 'running';
      this.#becomePending();
    });
  }

  finish() {
    if (this.#end === Infinity) throw exception('InvalidStateError', "Failed to execute 'finish' on 'Animation': Cannot finish Animation with an infinite target effect end.");
    this.#intent = 'running';
    this.#becomeReady();
    this.#complete();
  }

  cancel() {
    if (this.#intent === 'idle') return;
    const reason = exception('AbortError', 'The user aborted a request.');
    for (const { promise, reject, isSettled } of [this.#ready, this.#finished]) {
      if (isSettled) continue;
      promise.catch(() => {});
      reject(reason);
    }
    this.#version++;
    [this.#intent, this.#since, this.#heldTime, this.#ready, this.#finished] = ['idle', undefined, 0, newPromise(), newPromise()];
    this.#becomeReady();
    atStage(stages.event, 'cancel', () => fire(this, new AnimationPlaybackEvent('cancel')));
  }

  commitStyles() { host.unmodelled('Animation.commitStyles'); }
  persist() {}

  #time() { return this.#heldTime + (this.#since === undefined ? 0 : (host.peek() - this.#since) * this.#rate); }
  #remaining() { return this.#rate < 0 ? this.#time() / -this.#rate : (this.#end - this.#time()) / this.#rate; }

  /** @param {() => unknown} change */
  #change(change) {
    [this.#heldTime, this.#since] = [this.#time(), undefined];
    change();
    this.#proceed();
  }

  #becomePending() {
    if (this.#isPending) return;
    this.#isPending = true;
    if (this.#ready.isSettled) this.#ready = newPromise();
    const ready = this.#ready;
    afterFirstFrame(() => ready === this.#ready && this.#isPending && this.#change(() => this.#becomeReady()));
  }

  #becomeReady() {
    this.#isPending = false;
    this.#ready.isSettled = true;
    this.#ready.resolve(this);
  }

  #proceed() {
    const [version, remaining] = [++this.#version, this.#remaining()];
    if (remaining > 0 && this.#finished.isSettled) this.#finished = newPromise();
    if (this.#intent !== 'running') return;
    const awaitFrame = () => version === this.#version && atStage(stages.animation, 'finish', () => {
      if (version !== this.#version) return;
      this.#becomeReady();
      this.#complete();
    });
    if (remaining <= 0) awaitFrame();
    else if (!this.#isPending) {
      this.#since = host.peek();
      if (remaining < Infinity) tasks.timer('animate', awaitFrame, remaining);
    }
  }

  #complete() {
    this.#version++;
    [this.#heldTime, this.#since] = [this.#rate < 0 ? 0 : this.#end, undefined];
    if (this.#finished.isSettled) return;
    this.#finished.isSettled = true;
    this.#finished.resolve(this);
    const currentTime = this.#heldTime;
    atStage(stages.event, 'finish', () => fire(this, new AnimationPlaybackEvent('finish', { currentTime })));
  }
}

/**
 * @param {Element} element
 * @param {Options} [options]
 */
function animate(element, options = 0) {
  const { duration = 0, delay = 0, endDelay = 0, iterations = 1, id = '', fill } = typeof options === 'object' ? options : { duration: options };
  const length = duration === 'auto' ? 0 : Number(duration);
  if (!(length >= 0)) throw new TypeError("Failed to execute 'animate' on 'Element': duration must be non-negative or auto");
  const animation = new Animation(internal, Math.max(delay + (length * iterations || 0) + endDelay, 0));
  // Whether one that fills replaces another depends on the keyframes.
  if (fill === 'forwards' || fill === 'both') for (const [other, target] of targets) if (target === element) noteReplaceable(other);
  targets.set(animation, element);
  animation.id = id;
  animation.play();
  return animation;
}

/** @param {Animation} animation */
function noteReplaceable(animation) {
  if (require('event-target').listenersOf(animation, 'remove').length > 0) host.stop('browser.event', { type: 'remove' });
}

/** @param {Element} element */
function animationsOf(element) {
  return [...targets].filter(([{ playState }, target]) => target === element && (playState === 'running' || playState === 'paused')).map(([animation]) => animation);
}

defineHandlers(Animation.prototype, ['finish', 'cancel', 'remove']);
expose({ Animation });

module.exports = { Animation, AnimationPlaybackEvent, animate, animationsOf };
