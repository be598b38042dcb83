import * as path from 'node:path';
import * as vscode from 'vscode';
import { Bookmark, tabsOf } from './bookmark';
import { messageOf, orderRequest } from './protocol';
import type { Subject } from './protocol';
import type { Server } from './server';

/** This is also the view's language, for which the manifest turns on wrapping. */
const scheme = 'loop-lsp-order';

/** No editor tells its width. This many characters fit beside the file and the side bar in a window of 1280 px. */
const width = 50;

/** Shows the runtimes' orders side by side in a read-only document, which follows edits of its source. */
export class OrderView implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  /** By source, the cursor that it was last asked about, which picks the function, or the code block in Markdown. */
  private readonly asked = new Map<string, { bookmark: Bookmark; subject: Subject | undefined }>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      server.onDidChange((source) => {
        if (source && this.asked.has(source.toString())) {
          this.changed.fire(viewOf(source));
        }
      }),
    );
  }

  async show(source: vscode.Uri, position: vscode.Position, subject?: Subject, viewColumn = vscode.ViewColumn.Beside): Promise<void> {
    this.forget(source);
    const bookmark: Bookmark = new Bookmark(source, position, () => { void this.follow(source, bookmark, subject); });
    this.asked.set(source.toString(), { bookmark, subject });
    this.changed.fire(viewOf(source));
    const view = await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(viewOf(source)), scheme);
    await vscode.window.showTextDocument(view, { viewColumn, preserveFocus: true, preview: false });
  }

  async provideTextDocumentContent(view: vscode.Uri): Promise<string> {
    const asked = this.asked.get(view.query);
    try {
      const position = asked?.bookmark.position ?? new vscode.Position(0, 0);
      const order = await this.server.request(orderRequest, vscode.Uri.parse(view.query), position, { ...asked?.subject, width });
      return order?.text ?? vscode.l10n.t('There is no program here.');
    } catch (error) {
      return messageOf(error);
    }
  }

  dispose(): void {
    this.listeners.dispose();
    this.asked.forEach(({ bookmark }) => { bookmark.dispose(); });
  }

  private forget(source: vscode.Uri): void {
    this.asked.get(source.toString())?.bookmark.dispose();
    this.asked.delete(source.toString());
  }

  /** A view is named after its source, so one of the new name takes its place. */
  private async follow(source: vscode.Uri, bookmark: Bookmark, subject: Subject | undefined): Promise<void> {
    if (bookmark.isIn(source)) {
      return;
    }
    this.forget(source);
    const [tab] = tabsOf(viewOf(source));
    if (tab) {
      await this.show(bookmark.uri, bookmark.position, subject, tab.group.viewColumn);
      await vscode.window.tabGroups.close(tabsOf(viewOf(source)), true);
    }
  }
}

function viewOf(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme, path: vscode.l10n.t('{0} order', path.posix.basename(source.path)), query: source.toString() });
}
