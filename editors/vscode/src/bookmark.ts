import * as vscode from 'vscode';
import { documentSelector } from './protocol';

/** Returns where an edit leaves a position, or nothing if it deletes the text there. */
export function moveThrough(position: vscode.Position, { range, text }: vscode.TextDocumentContentChangeEvent): vscode.Position | undefined {
  if (position.isBefore(range.end)) {
    return position.isBefore(range.start) ? position : undefined;
  }
  const lines = text.split('\n');
  const line = position.line + lines.length - 1 - (range.end.line - range.start.line);
  const end = (lines.length === 1 ? range.start.character : 0) + (lines.at(-1)?.length ?? 0);
  return new vscode.Position(line, position.line === range.end.line ? end + position.character - range.end.character : position.character);
}

/** A place in a document. It follows edits, a rename and Save As. */
export class Bookmark implements vscode.Disposable {
  /** Save As has no event. It gives another document this one's text, and then closes this one's tab. */
  private copy: { uri: vscode.Uri; position: vscode.Position } | undefined;
  private text: string | undefined;
  private readonly listeners: vscode.Disposable;

  /** @param onLeave is called when the place has moved to another file, and when its document is closed. */
  constructor(public uri: vscode.Uri, public position: vscode.Position, private readonly onLeave: () => void) {
    const { workspace, window } = vscode;
    this.text = workspace.textDocuments.find((document) => this.isIn(document.uri))?.getText();
    this.listeners = vscode.Disposable.from(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (this.isIn(document.uri)) {
          this.position = contentChanges.reduce((position, change) => moveThrough(position, change) ?? change.range.start, this.position);
        }
        this.notice(document);
      }),
      workspace.onDidOpenTextDocument((document) => { this.notice(document); }),
      workspace.onDidCloseTextDocument((document) => {
        if (this.isIn(document.uri)) {
          onLeave();
        }
      }),
      workspace.onDidRenameFiles(({ files }) => {
        const here = `${this.uri.toString()}/`;
        const moved = files.find(({ oldUri }) => here.startsWith(`${oldUri.toString()}/`));
        if (moved) {
          this.moveTo(moved.newUri.with({ path: moved.newUri.path + this.uri.path.slice(moved.oldUri.path.length) }), this.position);
        }
      }),
      window.tabGroups.onDidChangeTabs(() => { this.followCopy(); }),
    );
  }

  isIn(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private notice(document: vscode.TextDocument): void {
    if (this.isIn(document.uri)) {
      this.text = document.getText();
    } else if (vscode.languages.match(documentSelector, document) > 0 && this.text && document.getText() === this.text) {
      this.copy = { uri: document.uri, position: this.position };
      this.followCopy();
    }
  }

  private followCopy(): void {
    if (this.copy && hasTab(this.copy.uri) && !hasTab(this.uri)) {
      this.moveTo(this.copy.uri, this.copy.position);
    }
  }

  private moveTo(uri: vscode.Uri, position: vscode.Position): void {
    [this.uri, this.position, this.copy] = [uri, position, undefined];
    this.onLeave();
  }
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());
}

function hasTab(uri: vscode.Uri): boolean {
  return tabsOf(uri).length > 0;
}
