declare namespace Net {
  type Endpoint = InstanceType<typeof import('net/loopback').Endpoint>;
  type Listener = InstanceType<typeof import('net/loopback').Listener>;

  interface Address {
    address: string;
    port: number;
  }

  /** What the constructors, connect and listen take. */
  interface Options extends Streams.Options {
    host?: string;
    port?: number | string;
    path?: string | null;
    fd?: number;
    timeout?: number;
    lookup?: CallableFunction;
    onread?: object;
    handle?: Endpoint;
    pauseOnCreate?: boolean;
    pauseOnConnect?: boolean;
  }

  interface Socket extends Streams.Duplex {
    _handle: Endpoint | null;
    _remote?: Address;
    _timer?: import('native/timers').Timeout;
    _isReferenced: boolean;
    _resets?: boolean;
    _hadError?: boolean;
    /** An HTTP server takes the bytes past the stream. */
    _consumer?: (bytes: Bytes) => void;
    _httpMessage?: Http.Outgoing | null;
    server: Server | null;
    connecting: boolean;
    timeout?: number;
    bytesRead: number;
    bytesWritten: number;
    readableFlowing: boolean | null;
    connect(...parameters: unknown[]): this;
    setTimeout(delay: number, callback?: CallableFunction): this;
    setNoDelay(noDelay?: boolean): this;
    destroySoon(): void;
    ref(): this;
    unref(): this;
  }

  interface Server extends Events.Emitter {
    _handle: Listener | null;
    _sockets: Set<Socket>;
    _isReferenced: boolean;
    /** Counts the calls of listen and close, so that a lookup which ends late can tell. */
    _attempts: number;
    allowHalfOpen: boolean;
    pauseOnConnect: boolean;
    maxConnections?: number;
    close(callback?: CallableFunction): this;
    _forget(socket: Socket): void;
  }
}
