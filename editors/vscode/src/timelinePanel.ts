import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Lines, PageMessage, Update } from '../../../internal/timeline/page/messages';
import { Bookmark } from './bookmark';
import { isOutdated, messageOf, timelineRequest } from './protocol';
import type { Subject } from './protocol';
import type { Server } from './server';
import { Trace, Traces } from './traces';

/** A trace is asked for once typing has paused this long, so that the page does not flicker through half-typed words. */
const pauseMilliseconds = 250;

/**
 * The timeline beside the editor. The server makes the whole page, with its own content security
 * policy. After an edit only the data is sent, so that the page keeps its place and does not flash.
 */
export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private source: { bookmark: Bookmark; subject: Subject | undefined; traces: Traces } | undefined;
  private problem: string | undefined;
  /** The lines at work, in the text of the trace that is shown. */
  private lines: Lines | undefined;
  /** Whether the source has changed since the last request was sent. */
  private stale = false;
  private refreshing = false;
  private pause: ReturnType<typeof setTimeout> | undefined;

  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.stackFrameHighlightBackground'),
  });
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      this.highlight,
      server.onDidChange((uri) => {
        if (uri && this.source?.bookmark.isIn(uri)) {
          this.refreshSoon();
        }
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (this.source?.bookmark.isIn(document.uri)) {
          this.source.traces.edit(contentChanges);
          this.light();
        }
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => { this.light(); }),
    );
  }

  async show(uri: vscode.Uri, position: vscode.Position, subject?: Subject): Promise<void> {
    const { html, data } = await this.server.request(timelineRequest, uri, position, subject);
    this.forget();
    const bookmark = new Bookmark(uri, position, () => {
      this.entitle();
      this.refreshSoon();
    });
    this.source = { bookmark, subject, traces: new Traces(Object.assign(new Trace(), { data })) };
    this.panel ??= this.createPanel();
    this.entitle();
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
      if (message.type === 'ready') {
        // The page loads again, with its first data, when the panel is moved to another window.
        this.send();
        return;
      }
      this.lines = message.lines;
      this.light(message.isStep);
      if (message.isStep) {
        this.source?.traces.finish();
      }
    });
    panel.onDidChangeViewState(() => {
      this.light();
      void this.refresh();
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.forget();
    });
    return panel;
  }

  private forget(): void {
    this.source?.bookmark.dispose();
    this.source = this.problem = this.lines = undefined;
    this.light();
  }

  private entitle(): void {
    if (this.panel && this.source) {
      this.panel.title = vscode.l10n.t('Timeline: {0}', path.posix.basename(this.source.bookmark.uri.path));
    }
  }

  private refreshSoon(): void {
    this.stale = true;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => { void this.refresh(); }, pauseMilliseconds);
  }

  /** Asks for one trace at a time, and for none while the panel is hidden. */
  private async refresh(): Promise<void> {
    const source = this.source;
    if (!this.stale || this.refreshing || !source || !this.panel?.visible) {
      return;
    }
    [this.stale, this.refreshing] = [false, true];
    const { bookmark, subject, traces } = source;
    const take = traces.expect();
    const answer = await this.server.request(timelineRequest, bookmark.uri, bookmark.position, subject).catch((error: unknown) => ({ error }));
    this.refreshing = false;
    if (source === this.source && 'data' in answer) {
      this.problem = undefined;
      take(answer.data);
      this.send();
    } else if (source === this.source && 'error' in answer && !isOutdated(answer.error)) {
      [this.problem, traces.shown] = [messageOf(answer.error), traces.finished];
      this.send();
    }
    await this.refresh();
  }

  private send(): void {
    const post = (update: Update): void => void this.panel?.webview.postMessage(update);
    if (this.source) {
      post({ type: 'data', data: this.source.traces.shown.data });
    }
    if (this.problem !== undefined) {
      post({ type: 'problem', message: this.problem });
    }
  }

  /** Lights the lines at work for as long as the panel is in sight, wherever the focus is. */
  private light(scroll = false): void {
    const range = this.panel?.visible && this.lines ? this.source?.traces.shown.locate(this.lines) : undefined;
    for (const editor of vscode.window.visibleTextEditors) {
      const isLit = range && this.source?.bookmark.isIn(editor.document.uri);
      editor.setDecorations(this.highlight, isLit ? [range] : []);
      if (isLit && scroll) {
        editor.revealRange(new vscode.Range(range.start, range.start), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }
}
