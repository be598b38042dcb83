/**
 * A constructor of Node's older kind, as internal/callable.js makes them. A class that is given to it
 * casts its parent to its own interface, which declares the fields that `setUp` assigns.
 */
interface Callable<Self, Parameters extends unknown[] = unknown[]> {
  new (...parameters: Parameters): Self;
  (this: object, ...parameters: Parameters): void;
  prototype: Self;
}

declare namespace Events {
  type Name = string | symbol;
  /** The wrapper that `once` adds has the program's function as its `listener`. */
  type Listener = CallableFunction & { listener?: CallableFunction };

  interface Emitter {
    /** A lone listener is held bare and several in an array, which packages rely on. */
    _events: Record<Name, Listener | Listener[] | undefined>;
    _eventsCount: number;
    _maxListeners?: number;
    emit(name: Name, ...values: unknown[]): boolean;
    on(name: Name, listener: Listener): this;
    addListener(name: Name, listener: Listener): this;
    once(name: Name, listener: Listener): this;
    prependListener(name: Name, listener: Listener): this;
    off(name: Name, listener: Listener): this;
    removeListener(name: Name, listener: Listener): this;
    removeAllListeners(...only: Name[]): this;
    listeners(name: Name): CallableFunction[];
    listenerCount(name: Name, only?: Listener): number;
    eventNames(): Name[];
    setMaxListeners(limit: number): this;
  }

  interface Target {
    addEventListener(name: string, listener: CallableFunction, options?: { once?: boolean }): void;
    removeEventListener(name: string, listener: CallableFunction): void;
  }

  interface Signal extends Target {
    readonly aborted: boolean;
    readonly reason: unknown;
  }

  interface Controller {
    readonly signal: Signal;
    abort(reason?: unknown): void;
  }

  /** An error as Node's modules look at it. The program may throw anything. */
  interface Failure extends Error {
    code?: string;
    errno?: number;
  }
}
