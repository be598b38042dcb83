// map, filter, reduce and the rest of a Readable's array-like methods. Each awaits as often as Node's.
const { AbortController, AbortSignal } = require('abort');
const { AbortError, checkInteger, checkType, coded, outOfRange } = require('internal/errors');
const { from } = require('stream/iteration');

/** @typedef {{signal?: Events.Signal, concurrency?: number, highWaterMark?: number}} Options */
/** @typedef {(value: unknown, options: object) => unknown} Visitor */

const [skipped, over] = [Symbol('skipped'), Symbol('over')];

/** A place where one side waits until the other has done something. */
class Gate {
  /** @type {((value?: unknown) => void) | undefined} */
  #resolve;

  wait() {
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  open() {
    this.#resolve?.();
    this.#resolve = undefined;
  }
}

/** Calls a function on a stream's chunks, some at a time, and keeps the results in order. */
class Mapping {
  /** @type {unknown[]} */
  results = [];
  running = 0;
  isOver = false;
  hasRoom = new Gate();
  hasResult = new Gate();

  /** @param {Visitor} visit @param {Options} [options] */
  constructor(visit, options) {
    checkType(visit, 'function', 'fn');
    this.visit = visit;
    this.signal = AbortSignal.any(options?.signal ? [/** @type {InstanceType<typeof AbortSignal>} */ (options.signal)] : []);
    this.concurrency = Math.floor(options?.concurrency ?? 1);
    checkInteger(this.concurrency, 'options.concurrency', 1, Number.MAX_SAFE_INTEGER);
    this.capacity = this.concurrency + Math.floor(options?.highWaterMark ?? this.concurrency - 1);
  }

  get isFull() {
    return this.running >= this.concurrency || this.results.length >= this.capacity;
  }

  goOn() {
    if (!this.isOver && !this.isFull) this.hasRoom.open();
  }

  /** @param {() => unknown} produce */
  add(produce) {
    let result;
    try {
      result = Promise.resolve(produce());
    } catch (error) {
      result = Promise.reject(error);
    }
    this.running++;
    result.then(() => (this.running--, this.goOn()), () => (this.isOver = true));
    this.results.push(result);
    this.hasResult.open();
  }

  /** @param {Streams.Readable} source */
  async feed(source) {
    try {
      for await (const chunk of source) {
        if (this.isOver) return;
        if (this.signal.aborted) throw new AbortError();
        this.add(() => this.visit(chunk, { signal: this.signal }));
        if (!this.isOver && this.isFull) await this.hasRoom.wait();
      }
      this.results.push(over);
    } catch (error) {
      this.add(() => Promise.reject(error));
    } finally {
      this.isOver = true;
      this.hasResult.open();
    }
  }

  /** @param {Streams.Readable} source */
  async *over(source) {
    this.feed(source);
    try {
      for (;;) {
        if (this.results.length === 0) await this.hasResult.wait();
        const result = await this.results[0];
        if (result === over) return;
        if (this.signal.aborted) throw new AbortError();
        if (result !== skipped) yield result;
        this.results.shift();
        this.goOn();
      }
    } finally {
      this.isOver = true;
      this.hasRoom.open();
    }
  }
}

/** @param {Streams.Readable} source @param {Visitor} test @param {Options} [options] */
function passing(source, test, options) {
  checkType(test, 'function', 'fn');
  return new Mapping(async (chunk, context) => ((await test(chunk, context)) ? chunk : skipped), options).over(source);
}

/** @param {AsyncIterable<unknown>} lists */
async function* flattened(lists) {
  for await (const list of lists) yield* /** @type {AsyncIterable<unknown>} */ (list);
}

/** Gives the chunks from one index up to another. @param {Streams.Readable} source @param {number} start @param {number} end @param {Options} [options] */
async function* slice(source, start, end, options) {
  let index = 0;
  if (options?.signal?.aborted) throw new AbortError();
  for await (const chunk of source) {
    if (options?.signal?.aborted) throw new AbortError();
    if (index >= start && index < end) yield chunk;
    if (++index >= end) return;
  }
}

/** @param {unknown} given */
function countOf(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @param {Streams.Readable} source @param {Visitor} test @param {Options} [options] */
async function some(source, test, options) {
  for await (const _ of passing(source, test, options)) return true;
  return false;
}

/** Each takes the stream, and then the method's arguments. @type {Record<string, Function>} */
module.exports = {
  /** @param {Streams.Readable} source @param {Visitor} visit @param {Options} [options] */
  map: (source, visit, options) => from(new Mapping(visit, options).over(source)),
  /** @param {Streams.Readable} source @param {Visitor} visit @param {Options} [options] */
  flatMap: (source, visit, options) => from(flattened(new Mapping(visit, options).over(source))),
  /** @param {Streams.Readable} source @param {Visitor} test @param {Options} [options] */
  filter: (source, test, options) => from(passing(source, test, options)),
  /** @param {Streams.Readable} source @param {unknown} count @param {Options} [options] */
  drop: (source, count, options) => from(slice(source, countOf(count), Infinity, options)),
  /** @param {Streams.Readable} source @param {unknown} count @param {Options} [options] */
  take: (source, count, options) => from(slice(source, 0, countOf(count), options)),
  some,

  /** @param {Streams.Readable} source @param {Visitor} test @param {Options} [options] */
  async every(source, test, options) {
    checkType(test, 'function', 'fn');
    return !(await some(source, async (chunk, context) => !(await test(chunk, context)), options));
  },

  /** @param {Streams.Readable} source @param {Visitor} test @param {Options} [options] */
  async find(source, test, options) {
    for await (const chunk of passing(source, test, options)) return chunk;
    return undefined;
  },

  /** @param {Streams.Readable} source @param {Visitor} visit @param {Options} [options] */
  async forEach(source, visit, options) {
    checkType(visit, 'function', 'fn');
    await new Mapping(async (chunk, context) => (await visit(chunk, context), skipped), options).over(source).next();
  },

  /** @param {Streams.Readable} source @param {Options} [options] */
  async toArray(source, options) {
    const chunks = [];
    for await (const chunk of source) {
      if (options?.signal?.aborted) throw new AbortError(options.signal);
      chunks.push(chunk);
    }
    return chunks;
  },

  /** @param {Streams.Readable} source @param {Function} combine @param {[initial?: unknown, options?: Options]} rest */
  async reduce(source, combine, ...rest) {
    checkType(combine, 'function', 'reducer');
    const [total, signal, controller] = [rest.slice(0, 1), rest[1]?.signal, new AbortController()];
    if (signal?.aborted) await require('modules/stream/promises').finished(source.once('error', () => {}).destroy(new AbortError(signal)));
    signal?.addEventListener('abort', () => controller.abort(), { once: true });
    try {
      for await (const chunk of source) {
        if (signal?.aborted) throw new AbortError();
        total[0] = total.length > 0 ? await combine(total[0], chunk, { signal: controller.signal }) : chunk;
      }
    } finally {
      controller.abort();
    }
    if (total.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
    return total[0];
  },
};
