// Element.animate, as far as time goes. The keyframes are not applied.
//
// An animation starts when its first frame has been shown. It ends at the start of the first frame
// after its time is up: finished settles there, and the finish event follows before the frame callbacks.

const { couldBeStyled } = require('dom/boxes');
const { documentOf, isConnected, pathOf, stateOf } = require('dom/state');
const { Event, EventTarget, defineHandlers, fire } = require('event-target');
const { expose, exception } = require('interface');
const { atStage, stages } = require('native/frames');
const tasks = require('native/tasks');
const { defineEvent } = require('window-events');

/** @import { Element, Node } from 'dom/types' */
/** @typedef {number | {duration?: unknown, delay?: number, endDelay?: number, iterations?: number, id?: string, fill?: string}} Options */

const AnimationPlaybackEvent = defineEvent('AnimationPlaybackEvent', Event, { currentTime: /** @type {number | null} */ (null) });

/** @type {Map<Animation, KeyframeEffect>} */
const effects = new Map();

const timeline = {
  get currentTime() {
    host.assume('browser.animation-time');
    return host.peek();
  },
  [Symbol.toStringTag]: 'DocumentTimeline',
};

class KeyframeEffect {
  #timing;

  /**
   * @param {Element | null} target
   * @param {unknown} keyframes
   * @param {Options} [options]
   */
  constructor(target, keyframes, options = {}) {
    const { duration = 'auto', delay = 0, endDelay = 0, iterations = 1, fill = 'auto', ...rest } = typeof options === 'object' ? options : { duration: options };
    const length = duration === 'auto' ? 0 : Number(duration);
    if (!(length >= 0)) throw new TypeError("Failed to execute 'animate' on 'Element': duration must be non-negative or auto");
    if ('timeline' in rest && rest.timeline !== timeline) host.unmodelled('Animation.timeline');
    const { direction = 'normal', easing = 'linear' } = Object(rest);
    this.#timing = { delay, direction, duration, easing, endDelay, fill, iterationStart: 0, iterations };
    this.target = target;
    const properties = [keyframes ?? []].flat().flatMap(Object.keys).filter((name) => !/^(offset|easing|composite)$/.test(name));
    facts.set(this, { end: Math.max(delay + (length * iterations || 0) + endDelay, 0), fills: fill === 'forwards' || fill === 'both', properties });
    if (target) stateOf(target).isAnimated = true;
  }

  getTiming() { return { ...this.#timing }; }
}

/** @type {WeakMap<object, {end: number, fills: boolean, properties: string[]}>} */
const facts = new WeakMap();

/** @param {object | null | undefined} effect */
const factsOf = (effect) => (effect && facts.get(effect)) ?? { end: 0, fills: false, properties: [] };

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
  /** @type {'active' | 'persisted' | 'removed'} */
  #replaceState = 'active';
  /** The animation's time when it last started or stopped, and the clock's if it is moving. */
  #heldTime = 0;
  /** @type {number | undefined} */
  #since;
  /** Grows with each change, so that what was queued for an earlier one can tell. */
  #version = 0;
  #ready = newPromise();
  #finished = newPromise();

  /**
   * @param {KeyframeEffect | null} [effect]
   * @param {unknown} [ownTimeline]
   */
  constructor(effect, ownTimeline = timeline) {
    if (ownTimeline !== timeline) host.unmodelled('Animation.timeline');
    super();
    this.#end = factsOf(effect).end;
    this.id = '';
    this.#becomeReady();
    if (effect) effects.set(this, effect);
  }

  get effect() { return effects.get(this) ?? null; }
  set effect(_other) { host.unmodelled('Animation.effect'); }
  get timeline() { return timeline; }
  get replaceState() { return this.#replaceState; }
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
  persist() { this.#replaceState = 'persisted'; }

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
    if (factsOf(this.effect).fills) Animation.#removeReplaced();
  }

  /** One that fills is removed once later ones that have finished fill all its properties. */
  static #removeReplaced() {
    const filling = [...effects].filter(([animation, effect]) => factsOf(effect).fills && animation.playState === 'finished' && animation.#replaceState !== 'removed');
    filling.forEach(([animation, effect], index) => {
      const covered = filling.slice(index + 1).flatMap(([, later]) => (later.target === effect.target ? factsOf(later).properties : []));
      if (animation.#replaceState !== 'active' || covered.length === 0 || !factsOf(effect).properties.every((name) => covered.includes(name))) return;
      animation.#replaceState = 'removed';
      atStage(stages.event, 'remove', () => fire(animation, new AnimationPlaybackEvent('remove', { currentTime: animation.#heldTime })));
    });
  }
}

/**
 * @param {Element} element
 * @param {unknown} keyframes
 * @param {Options} [options]
 */
function animate(element, keyframes, options) {
  const animation = new Animation(new KeyframeEffect(element, keyframes, options));
  animation.id = (typeof options === 'object' && options.id) || '';
  animation.play();
  return animation;
}

/**
 * Lists those that run, are paused or fill.
 * @param {Node} node
 * @param {boolean} isDeep
 */
function animationsOf(node, isDeep) {
  if (couldBeStyled(documentOf(node), /(animation|transition)[\w-]*\s*:/)) host.assume('browser.sheets-ignored', { name: 'animation' });
  return [...effects].filter(([{ playState, replaceState }, effect]) => {
    const isInside = effect.target && isConnected(effect.target) && (isDeep ? pathOf(effect.target).includes(node) : effect.target === node);
    return isInside && playState !== 'idle' && replaceState !== 'removed' && (playState !== 'finished' || factsOf(effect).fills);
  }).map(([animation]) => animation);
}

defineHandlers(Animation.prototype, ['finish', 'cancel', 'remove']);
expose({ Animation, KeyframeEffect });

module.exports = { Animation, AnimationPlaybackEvent, KeyframeEffect, timeline, animate, animationsOf };
