import * as path from 'node:path';
import * as vscode from 'vscode';
import { isOutdated, messageOf, timelineRequest } from './protocol';
import type { Subject } from './protocol';
import type { Server } from './server';

/** What the page sends: that it is listening, or the lines at work, which count from 1. */
type PageMessage = { type: 'ready' } | { type: 'reveal'; lines?: { first: number; last: number } };

/** What the page is sent: a new trace, or the reason that there is none. */
type Update = { type: 'data'; data: string } | { type: 'problem'; message: string };

/**
 * The timeline beside the editor. The server makes the whole page, with its own content security
 * policy. After an edit only the data is sent, so that the page keeps its place and does not flash.
 */
export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private source: { uri: vscode.Uri; position: vscode.Position; subject: Subject | undefined } | undefined;
  private latest: Update | undefined;
  /** Whether the source has changed since the last request was sent. */
  private stale = false;
  private refreshing = false;

  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.stackFrameHighlightBackground'),
  });
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      this.highlight,
      server.onDidChange((uri) => {
        if (uri && this.follows(uri)) {
          this.stale = true;
          void this.refresh();
        }
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        this.followEdits(event);
      }),
    );
  }

  async show(uri: vscode.Uri, position: vscode.Position, subject?: Subject): Promise<void> {
    const { html } = await this.server.request(timelineRequest, uri, position, subject);
    this.clearHighlight();
    this.source = { uri, position, subject };
    this.latest = undefined;
    this.panel ??= this.createPanel();
    this.panel.title = vscode.l10n.t('Timeline: {0}', path.posix.basename(uri.path));
    this.panel.webview.html = html;
    this.panel.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
    this.listeners.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [], retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel('loopLsp.timeline', vscode.l10n.t('Timeline'), vscode.ViewColumn.Beside, options);
    panel.webview.onDidReceiveMessage((message: PageMessage) => {
      if (message.type === 'reveal') {
        this.reveal(message.lines && new vscode.Range(message.lines.first - 1, 0, message.lines.last - 1, 0));
      } else if (this.latest) {
        // The page loads again, with its first data, when the panel is moved to another window.
        void panel.webview.postMessage(this.latest);
      }
    });
    panel.onDidChangeViewState(() => {
      if (!panel.active) {
        this.clearHighlight();
      }
      void this.refresh();
    });
    panel.onDidDispose(() => {
      this.clearHighlight();
      this.panel = this.source = this.latest = undefined;
    });
    return panel;
  }

  private follows(uri: vscode.Uri): boolean {
    return uri.toString() === this.source?.uri.toString();
  }

  /** Keeps the position in its Markdown code block while lines come and go above it. */
  private followEdits(event: vscode.TextDocumentChangeEvent): void {
    if (!this.source || !this.follows(event.document.uri)) {
      return;
    }
    for (const { range, text } of event.contentChanges) {
      const { line } = this.source.position;
      if (range.end.isBeforeOrEqual(this.source.position)) {
        const added = text.split('\n').length - 1 - (range.end.line - range.start.line);
        this.source.position = this.source.position.with(line + added);
      } else if (range.start.line < line) {
        this.source.position = range.start;
      }
    }
  }

  /** Asks for one trace at a time, and for none while the panel is hidden. */
  private async refresh(): Promise<void> {
    const source = this.source;
    if (!this.stale || this.refreshing || !source || !this.panel?.visible) {
      return;
    }
    this.stale = false;
    this.refreshing = true;
    const update = await this.server.request(timelineRequest, source.uri, source.position, source.subject).then(
      ({ data }): Update => ({ type: 'data', data }),
      (error: unknown): Update | undefined => (isOutdated(error) ? undefined : { type: 'problem', message: messageOf(error) }),
    );
    this.refreshing = false;
    if (update && source === this.source) {
      this.latest = update;
      void this.panel.webview.postMessage(update);
    }
    await this.refresh();
  }

  private reveal(range: vscode.Range | undefined): void {
    // While the user types, the editor is left alone.
    if (!range || !this.panel?.active) {
      this.clearHighlight();
      return;
    }
    for (const editor of vscode.window.visibleTextEditors.filter((editor) => this.follows(editor.document.uri))) {
      editor.setDecorations(this.highlight, [range]);
      editor.revealRange(new vscode.Range(range.start, range.start), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private clearHighlight(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.highlight, []);
    }
  }
}
