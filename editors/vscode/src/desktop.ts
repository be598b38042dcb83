// The entry point where the extension runs in Node, and the server is a process.

import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { serverCommand } from './executable';
import { activateWith } from './extension';

export { deactivate } from './extension';

export function activate(context: vscode.ExtensionContext): void {
  let command = 'loop-lsp';
  activateWith(context, {
    createClient(options) {
      command = serverCommand(context);
      return new LanguageClient('loopLsp', 'loop-lsp', { command, transport: TransportKind.stdio }, options);
    },
    explain(error) {
      const problem = String(error).includes('ENOENT')
        ? vscode.l10n.t('The server "{0}" was not found.', command)
        : vscode.l10n.t('The server "{0}" did not start.', command);
      return `${problem} ${vscode.l10n.t('Set loopLsp.serverPath to a loop-lsp executable, or clear it to use the bundled one.')}`;
    },
  });
}
