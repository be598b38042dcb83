import * as vscode from 'vscode';
import { CloseAction, ErrorAction } from 'vscode-languageclient';
import type { BaseLanguageClient, LanguageClientOptions, RequestType } from 'vscode-languageclient';
import { documentSelector, statusNotification } from './protocol';
import type { ProgramParams, Status, Subject } from './protocol';

const maxCrashes = 3;
const crashWindowMilliseconds = 3 * 60 * 1000;
const startTimeoutMilliseconds = 60 * 1000;

/** How the server starts: as a process, or in Web Workers. */
export interface Launcher {
  createClient(options: LanguageClientOptions): BaseLanguageClient;
  /** Says that the server did not start, and what to do. */
  explain(error: unknown): string;
}

/** The server: starts it, starts it again after a crash, and keeps what it said of each document. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('loop-lsp', { log: true });
  /** Why the server is not running, if it has failed. */
  failure: string | undefined;

  private readonly changed = new vscode.EventEmitter<vscode.Uri | undefined>();
  /** Fires with the document that has a new status, or with nothing when the server's own state changes. */
  readonly onDidChange = this.changed.event;

  private readonly statuses = new Map<string, Status>();
  private readonly closeListener = vscode.workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString()));
  private client: BaseLanguageClient | undefined;
  /** Starts and stops take turns here, so that two of them never overlap. */
  private transition = Promise.resolve();
  private crashTimes: number[] = [];

  constructor(private readonly launcher: Launcher) {}

  status(uri: vscode.Uri): Status | undefined {
    return this.statuses.get(uri.toString());
  }

  /** Asks about the program at a position. */
  async request<Result>(type: RequestType<ProgramParams, Result, void>, uri: vscode.Uri, position: vscode.Position, subject?: Subject): Promise<Result> {
    await this.transition;
    if (!this.client) {
      throw new Error(this.failure ?? vscode.l10n.t('The server is not running.'));
    }
    const convert = this.client.code2ProtocolConverter;
    return this.client.sendRequest(type, { textDocument: { uri: convert.asUri(uri) }, position: convert.asPosition(position), ...subject });
  }

  restart(): Promise<void> {
    this.transition = this.stop().then(() => this.start());
    return this.transition;
  }

  stop(): Promise<void> {
    this.transition = this.transition.then(async () => {
      const client = this.client;
      this.client = undefined;
      await this.discard(client);
    });
    return this.transition;
  }

  dispose(): void {
    this.closeListener.dispose();
    this.changed.dispose();
    this.log.dispose();
  }

  private async start(): Promise<void> {
    this.failure = undefined;
    this.statuses.clear();
    this.changed.fire(undefined);
    let client: BaseLanguageClient | undefined;
    let timer: NodeJS.Timeout | undefined;
    try {
      client = this.createClient();
      const timeout = new Promise<never>((_, reject) => {
        timer = setTimeout(reject, startTimeoutMilliseconds, new Error(vscode.l10n.t('it did not answer')));
      });
      await Promise.race([client.start(), timeout]);
      this.client = client;
    } catch (error) {
      await this.discard(client);
      this.log.error('The server did not start:', error);
      void this.fail(this.launcher.explain(error));
    } finally {
      clearTimeout(timer);
    }
  }

  private createClient(): BaseLanguageClient {
    const client: BaseLanguageClient = this.launcher.createClient({
      documentSelector,
      outputChannel: this.log,
      initializationOptions: {
        loopLsp: vscode.workspace.getConfiguration().get<unknown>('loopLsp'),
        statusNotifications: true,
        timelineCommand: 'loopLsp.showTimeline',
        functionOrderCommand: 'loopLsp.showFunctionOrder',
        functionTimelineCommand: 'loopLsp.showFunctionTimeline',
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          if (client === this.client) {
            this.crashed();
          }
          return { action: CloseAction.DoNotRestart, handled: true, message: vscode.l10n.t('The server stopped.') };
        },
      },
    });
    // The library's errors stay in the log, so that a failure gets one message: ours, which says what to do.
    const report = client.error.bind(client);
    client.error = (message, data) => { report(message, data, false); };
    client.onNotification(statusNotification, (status) => {
      const uri = client.protocol2CodeConverter.asUri(status.uri);
      this.statuses.set(uri.toString(), status);
      this.changed.fire(uri);
    });
    return client;
  }

  private async discard(client: BaseLanguageClient | undefined): Promise<void> {
    try {
      await client?.dispose();
    } catch (error) {
      this.log.debug('The server did not stop cleanly:', error);
    }
  }

  private crashed(): void {
    this.client = undefined;
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < crashWindowMilliseconds), now];
    if (this.crashTimes.length < maxCrashes) {
      void this.restart();
    } else {
      this.crashTimes = [];
      void this.fail(vscode.l10n.t('The server crashed {0} times in a row. The log may say why; close the file that causes it, then restart.', maxCrashes));
    }
  }

  private async fail(message: string): Promise<void> {
    this.failure = message;
    this.changed.fire(undefined);
    const [openSettings, showLog, restart] = [vscode.l10n.t('Open Settings'), vscode.l10n.t('Show Log'), vscode.l10n.t('Restart')];
    const choice = await vscode.window.showErrorMessage(`loop-lsp: ${message}`, openSettings, showLog, restart);
    if (choice === openSettings) {
      await vscode.commands.executeCommand('workbench.action.openSettings', 'loopLsp.serverPath');
    } else if (choice === showLog) {
      this.log.show();
    } else if (choice === restart) {
      await this.restart();
    }
  }
}
