// The playground's side of the protocol, for its one document.

import { BrowserMessageReader, BrowserMessageWriter, createMessageConnection } from 'vscode-languageserver-protocol/browser';
import type {
  CodeAction, Diagnostic, Hover, InlayHint, MessageConnection, Position, PublishDiagnosticsParams, TextDocumentContentChangeEvent,
} from 'vscode-languageserver-protocol';
import { startServer } from '../server/start';
import type { Shared } from './link';

export interface Status {
  text: string;
  detail: string;
}

export interface Hint extends InlayHint {
  label: string;
  /** The queue that the log comes from, where all its models agree. */
  queue?: string;
}

/** What the timeline is to show: the program, or the witness of the finding on a line. */
export interface Subject {
  position: Position;
  finding?: string;
}

export interface QuizLog {
  text: string;
  line: number;
}

export interface Quiz {
  question: string;
  logs: QuizLog[];
  verdict?: { answer: QuizLog[]; right: number; unsure: boolean; explanation: string };
}

export interface Listener {
  onStart(): void;
  onStatus(status: Status): void;
  onFindings(findings: Diagnostic[]): void;
  onCrash(words: string): void;
}

const languageIds = { js: 'javascript', mjs: 'javascript', ts: 'typescript', html: 'html' };

/** The server hands a code action for the timeline back to us under this name. */
export const timelineCommand = 'playground.showTimeline';

export class Client {
  private readonly connection: MessageConnection;
  private uri: string | undefined;
  /** Counts the changes of the text and of the settings. */
  private version = 0;

  constructor(module: WebAssembly.Module, locale: string, listener: Listener) {
    const { port } = startServer({ module, workerUrl: FILES.worker, onCrash: (words) => { listener.onCrash(words); } });
    this.connection = createMessageConnection(new BrowserMessageReader(port), new BrowserMessageWriter(port));
    this.connection.onNotification('loopLsp/status', (status: Status & { version: number }) => {
      if (status.version === this.version) {
        listener.onStatus(status);
      }
    });
    this.connection.onNotification('textDocument/publishDiagnostics', ({ version, diagnostics }: PublishDiagnosticsParams) => {
      if (version === this.version) {
        listener.onFindings(diagnostics);
      }
    });
    this.connection.listen();
    // The server takes messages in order, so nothing need wait for this answer.
    void this.connection.sendRequest('initialize', {
      processId: null,
      rootUri: 'file:///playground',
      locale,
      initializationOptions: { statusNotifications: true, timelineCommand },
      capabilities: {
        textDocument: {
          hover: { contentFormat: ['markdown'] },
          codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
          publishDiagnostics: { relatedInformation: true },
        },
      },
    }).then(() => { listener.onStart(); });
    this.notify('initialized', {});
  }

  /** Replaces the document, and the settings with it. */
  open({ code, kind, runtime }: Shared, language: string): void {
    if (this.uri) {
      this.notify('textDocument/didClose', { textDocument: { uri: this.uri } });
    }
    this.notify('workspace/didChangeConfiguration', { settings: { loopLsp: { language, ...(runtime !== 'all' && { models: [runtime] }) } } });
    this.uri = `file:///playground/main.${kind}`;
    this.notify('textDocument/didOpen', { textDocument: { uri: this.uri, languageId: languageIds[kind], version: ++this.version, text: code } });
  }

  change(contentChanges: TextDocumentContentChangeEvent[]): void {
    this.notify('textDocument/didChange', { textDocument: { uri: this.uri, version: ++this.version }, contentChanges });
  }

  hints(): Promise<Hint[] | undefined> {
    return this.ask('textDocument/inlayHint', {});
  }

  hover(position: Position): Promise<Hover | null | undefined> {
    return this.ask('textDocument/hover', { position });
  }

  fixes(finding: Diagnostic): Promise<CodeAction[] | undefined> {
    return this.ask('textDocument/codeAction', { range: finding.range, context: { diagnostics: [finding], only: ['quickfix'] } });
  }

  timeline(subject: Subject): Promise<{ html: string; data: string } | undefined> {
    return this.ask('loopLsp/timeline', subject);
  }

  /** Tells whether the program's own run prints anything. */
  async prints(): Promise<boolean | undefined> {
    const record = await this.ask<{ models: { orders: { logs: unknown[] }[] }[] } | null>('loopLsp/record', {});
    return record?.models.some(({ orders }) => orders.some(({ logs }) => logs.length > 0));
  }

  quiz(guess?: string[]): Promise<Quiz | undefined> {
    return this.ask('loopLsp/guess', { guess });
  }

  /** Gives undefined, and never fails, for an answer that an edit has overtaken. */
  private async ask<Result>(method: string, params: object): Promise<Result | undefined> {
    const asked = this.version;
    try {
      const result = await this.connection.sendRequest<Result>(method, { textDocument: { uri: this.uri }, ...params });
      return asked === this.version ? result : undefined;
    } catch (error) {
      if (asked === this.version) {
        throw error;
      }
      return undefined;
    }
  }

  private notify(method: string, params: object): void {
    void this.connection.sendNotification(method, params);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
