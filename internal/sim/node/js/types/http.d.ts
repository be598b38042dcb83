declare namespace Http {
  type Value = string | number | string[];
  /** By lower-case name. Only set-cookie holds a list. */
  type Headers = Record<string, string | undefined>;

  interface Head {
    /** The method, path and version of a request, or the version, status and message of a response. */
    firstLine: string[];
    rawHeaders: string[];
    headers: Headers;
    version: string;
    keepsAlive: boolean;
    /** It asks for, or grants, another protocol or a tunnel. */
    upgrades: boolean;
  }

  /** What the parser finds. It holds one of these; the trailers end a message. */
  interface Part {
    head?: Head;
    body?: Bytes;
    rawTrailers?: string[];
  }

  interface Incoming extends Streams.Readable {
    socket: Net.Socket | null;
    httpVersion: string;
    headers: Headers;
    rawHeaders: string[];
    trailers: Headers;
    rawTrailers: string[];
    method: string | null;
    statusCode: number;
    statusMessage: string;
    complete: boolean;
    aborted: boolean;
    upgrade: boolean | null;
    _consuming: boolean;
    _dumped: boolean;
    _receive(part: Part): void;
    _dump(): void;
  }

  /** What an outgoing message keeps out of sight. */
  interface Output {
    /** By lower-case name. */
    headers: Map<string, [name: string, value: Value]>;
    /** Those that the program has removed, and that are therefore not added either. */
    removed: Set<string>;
    /** What was sent before there was a socket. */
    held: [Bytes, Streams.Done | undefined][];
    trailers: string;
    /** The length of a body that is given whole to `end`. */
    length?: number;
    corks: number;
  }

  interface Outgoing extends Streams.Destination {
    _output: Output;
    _header: string | null;
    _headerSent: boolean;
    _hasBody: boolean;
    _keepAliveTimeout?: number;
    socket: Net.Socket | null;
    finished: boolean;
    chunkedEncoding: boolean;
    shouldKeepAlive: boolean;
    useChunkedEncodingByDefault: boolean;
    sendDate: boolean;
    readonly headersSent: boolean;
    setHeader(name: string, value: Value): this;
    appendHeader(name: string, value: Value): this;
    getHeader(name: string): Value | undefined;
    hasHeader(name: string): boolean;
    /** Calls _storeHeader, which is how a subclass supplies its first line. */
    _implicitHeader(): void;
    _storeHeader(firstLine: string, given?: [string, Value][]): void;
    _writeRaw(data: Uint8Array | string, callback?: Streams.Done): boolean;
    _flush(): void;
    _emitClose(): void;
    setTimeout(delay: number, callback?: CallableFunction): this;
  }

  interface Response extends Outgoing {
    req: Incoming;
    statusCode: number;
    statusMessage?: string;
    _awaitsContinue?: boolean;
    writeHead(status: number, ...rest: unknown[]): this;
    writeContinue(callback?: Streams.Done): void;
    assignSocket(socket: Net.Socket): void;
    detachSocket(socket: Net.Socket): void;
  }

  interface ServerOptions {
    IncomingMessage?: new (socket: Net.Socket) => Incoming;
    ServerResponse?: new (request: Incoming) => Response;
    keepAliveTimeout?: number;
    requestTimeout?: number;
    headersTimeout?: number;
    requireHostHeader?: boolean;
    shouldUpgradeCallback?: CallableFunction;
  }

  interface Server extends Net.Server {
    _options: ServerOptions;
    timeout: number;
    keepAliveTimeout: number;
    maxRequestsPerSocket: number;
  }

  interface RequestOptions extends Net.Options {
    protocol?: string;
    hostname?: string;
    defaultPort?: number;
    socketPath?: string;
    method?: string;
    headers?: Record<string, Value> | string[];
    auth?: string;
    setHost?: boolean;
    agent?: Agent | false | null;
    createConnection?: (options: RequestOptions, callback: Connected) => Net.Socket | undefined;
  }

  type Connected = (error: unknown, socket?: Net.Socket) => void;

  interface Request extends Outgoing {
    res: Incoming | null;
    agent?: Agent;
    method: string;
    path: string;
    host: string;
    timeout?: number;
    aborted: boolean;
    reusedSocket: boolean;
    onSocket(socket: Net.Socket | undefined, error?: unknown): void;
  }

  interface AgentOptions {
    keepAlive?: boolean;
    maxSockets?: number;
    maxTotalSockets?: number;
    maxFreeSockets?: number;
    scheduling?: string;
    timeout?: number;
  }

  interface Agent extends Events.Emitter {
    options: AgentOptions;
    protocol: string;
    defaultPort: number;
    keepAlive: boolean;
    maxSockets: number;
    maxFreeSockets: number;
    /** Each by the name of a host and port. */
    sockets: Record<string, Net.Socket[] | undefined>;
    freeSockets: Record<string, Net.Socket[] | undefined>;
    requests: Record<string, Request[] | undefined>;
    getName(options: RequestOptions): string;
    addRequest(request: Request, options: RequestOptions): void;
    createSocket(request: Request, options: RequestOptions, callback: Connected): void;
    createConnection(options: RequestOptions, callback: Connected): Net.Socket | undefined;
    removeSocket(socket: Net.Socket, options: RequestOptions): void;
    keepSocketAlive(socket: Net.Socket): boolean;
    reuseSocket(socket: Net.Socket, request: Request): void;
  }
}
