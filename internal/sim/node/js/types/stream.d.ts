declare namespace Streams {
  type Done = (error?: unknown, value?: unknown) => void;
  /** What a stream holds. In object mode it is any value, which is only passed on. */
  type Chunk = Bytes | string;

  interface Options {
    objectMode?: boolean;
    readableObjectMode?: boolean;
    writableObjectMode?: boolean;
    highWaterMark?: number;
    readableHighWaterMark?: number;
    writableHighWaterMark?: number;
    encoding?: string;
    defaultEncoding?: string;
    decodeStrings?: boolean;
    emitClose?: boolean;
    autoDestroy?: boolean;
    allowHalfOpen?: boolean;
    readable?: boolean;
    writable?: boolean;
    signal?: Events.Signal;
    read?: CallableFunction;
    write?: CallableFunction;
    writev?: CallableFunction;
    final?: CallableFunction;
    destroy?: CallableFunction;
    construct?: CallableFunction;
    transform?: CallableFunction;
    flush?: CallableFunction;
  }

  /** The flags that both sides of a stream keep in step. */
  type Flag = 'emitClose' | 'autoDestroy' | 'constructed' | 'destroyed' | 'errorEmitted' | 'closed' | 'closeEmitted';

  interface State extends Record<Flag, boolean> {
    objectMode: boolean;
    highWaterMark: number;
    defaultEncoding: string;
    length: number;
    /** Is set while the stream's own method is being called. */
    sync: boolean;
    ended: boolean;
    errored: unknown;
  }

  interface ReadableState extends State {
    readable?: boolean;
    buffer: Chunk[];
    pipes: Destination[];
    /** The destinations that a pipe is waiting for. */
    fullPipes: Set<Destination>;
    /** Null until something consumes the stream or pauses it. */
    flowing: boolean | null;
    paused: boolean | null;
    reading: boolean;
    readingMore: boolean;
    resumeScheduled: boolean;
    /** Whether a consumer waits for 'readable', whether one is on its way, and whether it has a listener. */
    needReadable: boolean;
    emittedReadable: boolean;
    readableListening: boolean;
    dataEmitted: boolean;
    endEmitted: boolean;
    decoder: StringDecoder | null;
    encoding: string | null;
  }

  interface Write {
    chunk: Chunk;
    encoding: string;
    callback: Done;
  }

  interface WritableState extends State {
    writable?: boolean;
    decodeStrings: boolean;
    buffered: Write[];
    corked: number;
    writing: boolean;
    isFlushing: boolean;
    needDrain: boolean;
    /** The write that is under way, and the callback that the stream's own method gets for each. */
    current: { size: number; callback: Done };
    onwrite?: Done;
    /** The callbacks that are owed, and the tick that will make some of them, if there is one. */
    pendingcb: number;
    owedTick: { callback: Done; count: number } | null;
    /** The stages of the end, in order. `ended` comes between the last two. */
    ending: boolean;
    finalCalled: boolean;
    prefinished: boolean;
    finished: boolean;
    endCallbacks: Done[];
  }

  /** Anything that counts as a stream. HTTP's outgoing messages do, though they have no state. */
  interface Stream extends Events.Emitter {
    _readableState?: ReadableState;
    _writableState?: WritableState;
    readable?: boolean;
    readableEnded?: boolean;
    writable?: boolean;
    writableEnded?: boolean;
    writableFinished?: boolean;
    writableNeedDrain?: boolean;
    allowHalfOpen?: boolean;
    destroyed: boolean;
    closed: boolean;
    errored: unknown;
    _isStdio?: boolean;
    _isServerRequest?: boolean;
    _isServerResponse?: boolean;
    destroy(error?: unknown, callback?: Done): this;
  }

  interface Destination extends Stream {
    write(chunk: unknown, encoding?: string | Done, callback?: Done): boolean;
    end(...parameters: unknown[]): this;
  }

  /** A stream with a state, and the methods that its author supplies. */
  interface Managed extends Stream {
    _construct?(done: Done): void;
    _destroy(error: unknown, done: Done): void;
  }

  interface Readable extends Managed {
    _readableState: ReadableState;
    readable: boolean;
    _read(size: number): void;
    push(chunk: unknown, encoding?: string): boolean;
    unshift(chunk: unknown, encoding?: string): boolean;
    read(size?: number): Chunk | null;
    setEncoding(encoding: string): this;
    resume(): this;
    pause(): this;
    isPaused(): boolean;
    pipe(destination: Destination, options?: { end?: boolean }): Destination;
    unpipe(destination?: Destination): this;
    iterator(options?: { destroyOnReturn?: boolean }): AsyncGenerator<unknown>;
    [Symbol.asyncIterator](): AsyncGenerator<unknown>;
  }

  interface Writable extends Managed, Destination {
    _writableState: WritableState;
    writable: boolean;
    writableCorked: number;
    writableLength: number;
    _write(chunk: Chunk, encoding: string, done: Done): void;
    _writev?(batch: Omit<Write, 'callback'>[], done: Done): void;
    _final?(done: Done): void;
    cork(): void;
    uncork(): void;
  }

  interface Duplex extends Readable, Writable {
    _readableState: ReadableState;
    _writableState: WritableState;
    readable: boolean;
    writable: boolean;
  }

  interface Transform extends Duplex {
    _transform(chunk: Chunk, encoding: string, done: Done): void;
    _flush?(done: Done): void;
  }
}
