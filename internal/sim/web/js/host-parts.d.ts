// What each host supplies to the Web APIs that they share.

import type { Request, Response } from 'fetch-messages';
import type { End } from 'port-end';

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
}

/** A method and its class, or only a class for its constructor. */
export type Call = readonly [owner: string, method?: string];

/** A host's js/web-errors.js: each error in the words of the real runtime. */
export interface WebErrors {
  missingArguments(call: Call, names: string[], given: number): Error;
  /** The position counts from 1. */
  wrongType(call: Call, position: number, name: string, type: string): Error;
  illegalConstructor(name: string): Error;
  notASignal(): Error;
  aborted(): Error;
  timedOut(): Error;
  alreadyDispatched(type: string): Error;
  undecodable(encoding: string): Error;
  notLatin1(): Error;
  notBase64(hasStrayCharacter: boolean): Error;
  invalidURL(text: string, base: string | undefined, isBaseValid: boolean): Error;
  notAPair(): Error;
  invalidHeaderName(name: string): Error;
  invalidRequest(call: Call, complaint: string): Error;
  invalidStatus(status: number): Error;
  bodyAlreadyRead(call: Call): Error;
  cloneOfUsedBody(owner: string): Error;
  uncloneable(call: Call, what: string): Error;
  unknownMark(name: string): Error;
}
