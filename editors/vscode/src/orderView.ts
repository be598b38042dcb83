import * as path from 'node:path';
import * as vscode from 'vscode';
import { messageOf, orderRequest } from './protocol';
import type { Subject } from './protocol';
import type { Server } from './server';

const scheme = 'loop-lsp-order';

/** Shows the runtimes' orders side by side in a read-only document, which follows edits of its source. */
export class OrderView implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  /** The cursor that each source was last asked about, which picks the function, or the code block in Markdown. */
  private readonly positions = new Map<string, { position: vscode.Position; subject: Subject | undefined }>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      server.onDidChange((source) => {
        if (source && this.positions.has(source.toString())) {
          this.changed.fire(viewOf(source));
        }
      }),
    );
  }

  async show(source: vscode.Uri, position: vscode.Position, subject?: Subject): Promise<void> {
    this.positions.set(source.toString(), { position, subject });
    this.changed.fire(viewOf(source));
    await vscode.window.showTextDocument(viewOf(source), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  async provideTextDocumentContent(view: vscode.Uri): Promise<string> {
    const asked = this.positions.get(view.query);
    try {
      const order = await this.server.request(orderRequest, vscode.Uri.parse(view.query), asked?.position ?? new vscode.Position(0, 0), asked?.subject);
      return order?.text ?? vscode.l10n.t('There is no program here.');
    } catch (error) {
      return messageOf(error);
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

function viewOf(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme, path: vscode.l10n.t('{0} order', path.posix.basename(source.path)), query: source.toString() });
}
