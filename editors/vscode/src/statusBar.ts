import * as vscode from 'vscode';
import { documentSelector } from './protocol';
import type { Server } from './server';

/** Says what became of the open file, so that a file without hints is never a mystery. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 101);
  item.name = 'loop-lsp';
  item.command = 'loopLsp.showMenu';

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const served = document && vscode.languages.match(documentSelector, document) > 0;
    const status = served ? server.status(document.uri) : undefined;
    void vscode.commands.executeCommand('setContext', 'loopLsp.hasStatus', Boolean(status?.text));
    item.backgroundColor = server.failure ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    if (served && server.failure) {
      item.text = `$(error) ${vscode.l10n.t('loop-lsp is not running')}`;
      item.tooltip = server.failure;
      item.show();
    } else if (served && status?.text) {
      const hidden = whyHintsAreHidden(document);
      item.text = `$(list-ordered) ${plainText(status.text)}${hidden ? ` · ${vscode.l10n.t('hints off')}` : ''}`;
      item.tooltip = ['loop-lsp', status.detail, hidden].filter(Boolean).join('\n\n');
      item.show();
    } else {
      item.hide();
    }
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(update),
  );
}

function whyHintsAreHidden(document: vscode.TextDocument): string {
  if (!vscode.workspace.getConfiguration('loopLsp').get<boolean>('hints')) {
    return vscode.l10n.t('Hints are turned off by loopLsp.hints.');
  }
  if (vscode.workspace.getConfiguration('editor', document).get<string>('inlayHints.enabled') === 'off') {
    return vscode.l10n.t('All inlay hints are turned off by editor.inlayHints.enabled.');
  }
  return '';
}

/** A status can quote the program's error, which must not turn `$(name)` into an icon. The server keeps it short. */
function plainText(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}
