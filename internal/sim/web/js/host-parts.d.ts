// What each host supplies to the Web APIs that they share.

import type { Request, Response } from 'fetch-messages';
import type { EventTarget } from 'event-target';
import type { End } from 'port-end';
import type { Pipe } from 'streams/pipe';
import type { ReadableStream } from 'streams/readable';
import type { Reader, Source, Steps } from 'streams/source';

/** A host's js/web-host.js: the ways in which these APIs reach its loop. */
export interface WebHost {
  /** Runs after each listener of an event that comes from a task. */
  afterListener(): void;
  /** Deals with what a listener threw. */
  reportListenerError(error: unknown): void;
  /** Checks the delay of AbortSignal.timeout, and starts its timer. */
  startTimeout(expire: () => void, delay: number): void;
  /** Loads the host's kind of message port. */
  ports(): Ports;
  /** Loads the host's part of the streams. */
  streams(): StreamTiming;
  /** Calls back when a blob of so many parts has been read, and perhaps converted. */
  readBlob(api: string, callback: () => void, parts: number, isConverted: boolean): void;
  /** Fills the stream of a blob, from its parts or from the whole. */
  feedBlob(source: Source, parts: Uint8Array[], whole: () => Uint8Array): void;
  /** Adds the entries of a <form>, and says whether it was one. */
  collectForm(formData: { append(name: string, value: string): void }, form: unknown, submitter: unknown): boolean;
  /** Gives the stream of a body that is in memory. */
  streamBody(bytes: Uint8Array): ReadableStream;
  /** Reads a body that is a stream. */
  readStream(api: string, stream: ReadableStream, callback: (failure: unknown, chunks: Uint8Array[]) => void): void;
  /** Calls back when the stream of a fetched body learns that the last chunk was the last. */
  endOfBody(api: string, callback: () => void): void;
  /** Calls back when a body that is in memory has been read through so many streams. */
  readBody(api: string, callback: () => void, streams: number): void;
  /** Calls back when reading a body has failed because its request was aborted. */
  abandonBody(api: string, callback: () => void): void;
  /** Calls back when a small body that was sent with its headers has come. */
  restOfBody(api: string, callback: () => void): void;
  /** Calls back when fetch has decoded a data: URL. */
  decodeDataURL(api: string, callback: () => void): void;
  /** Sends a request to one of the program's own servers, and says whether it did. */
  askOwnServer(request: Request, resolve: (response: Response) => void, reject: (error: unknown) => void): boolean;
}

export interface Ports {
  End: typeof End;
  /** What the host adds to MessagePort, or does in its own way. */
  members: object;
  /** Makes the end, already started, at which a BroadcastChannel receives. */
  openBroadcast(channel: EventTarget): End;
  broadcastMembers: object;
}

/** Where the Streams standard leaves the number of microtasks open, or a runtime departs from it. */
export interface StreamTiming {
  /** Gives a promise for what one of the program's methods has returned. */
  adopt(result: unknown): Promise<unknown>;
  /** What the start of a transform stream's two sides is resolved with. */
  transformStart(result: unknown): unknown;
  resultOf(value: unknown, done: boolean): { value: unknown; done: boolean };
  all(promises: Promise<unknown>[]): Promise<unknown>;
  /** Whether a tee that is pulled in the middle of a read reads again after it. */
  teeRemembersPulls: boolean;
  closeTee(close: () => void): void;
  callsTransformerCancel: boolean;
  /** Moves the chunks through a new pipe, and tells it when a stream ends. */
  pump(pipe: Pipe): void;
  /** Waits for a pipe's writes, and then for its last action. */
  windDown(pipe: Pipe, action: (() => Promise<unknown>) | undefined, finish: () => void, fail: (error: unknown) => void): void;
  iterate(reader: Reader, preventsCancel: boolean): { next(): Promise<unknown>; return(value: unknown): Promise<unknown> };
  /** For ReadableStream.from, where there is one. */
  stepsFrom?(iterable: object, source: () => Source): Steps;
  errors: Record<
    'invalidLimit' | 'invalidSize' | 'readerReleased' | 'readerReleasing' | 'writerReleased' | 'pipeToClosed' | 'transformClosed' | 'terminated', () => Error
  > & Record<'readableLocked' | 'writableLocked' | 'readerDetached' | 'writerDetached', (method: string) => Error> & {
    controllerClosed(method: string, state: string): Error;
    writeAfterClose(isClosing: boolean): Error;
    closeAfterClose(state: string): Error;
  };
}

/** A method and its class, or only a class for its constructor. */
export type Call = readonly [owner: string, method?: string];

/** A host's js/web-errors.js: each error in the words of the real runtime. */
export interface WebErrors {
  missingArguments(call: Call, names: string[], given: number): Error;
  /** The position counts from 1. */
  wrongType(call: Call, position: number, name: string, type: string): Error;
  illegalConstructor(name: string): Error;
  wrongReceiver(type: string): Error;
  notASignal(): Error;
  aborted(): Error;
  timedOut(): Error;
  alreadyDispatched(type: string): Error;
  undecodable(encoding: string): Error;
  notLatin1(): Error;
  notBase64(hasStrayCharacter: boolean): Error;
  invalidURL(text: string, base: string | undefined, isBaseValid: boolean): Error;
  notAPair(): Error;
  invalidHeader(method: string, part: 'name' | 'value', text: string): Error;
  invalidRequest(call: Call, complaint: string): Error;
  invalidStatus(status: number): Error;
  bodyNotAllowed(status: number): Error;
  bodyAlreadyRead(call: Call, isOnlyLocked: boolean): Error;
  channelClosed(): Error;
  cloneOfUsedBody(owner: string): Error;
  uncloneable(call: Call, what: string): Error;
  /** Gives nothing for a class of the Web's whose objects the host copies as plain ones. */
  uncloneableInterface(call: Call, name: string): Error | undefined;
  untransferable(call: Call, index: number, fault: 'type' | 'duplicate' | 'detached'): Error;
  unknownMark(name: string): Error;
}
