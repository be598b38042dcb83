// The entry point where the extension runs in a browser, and the server is WebAssembly in Web Workers.

import * as vscode from 'vscode';
import { BrowserMessageReader, BrowserMessageWriter, LanguageClient } from 'vscode-languageclient/browser';
import type { MessageTransports } from 'vscode-languageclient/browser';
import type { Files } from '../../../web/server/messages';
import { compile, startServer } from '../../../web/server/start';
import { activateWith } from '../src/extension';
import { messageOf } from '../src/protocol';
import { WorkspaceFiles } from './files';
import { uriConverters } from './uris';

export { deactivate } from '../src/extension';

/** A port never says that its other end has gone. */
class Reader extends BrowserMessageReader {
  end(): void {
    this.fireClose();
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const files = new WorkspaceFiles();
  context.subscriptions.push(files);
  activateWith(context, {
    createClient(options) {
      files.forget();
      const onCrash = (words: string): void => { options.outputChannel?.appendLine(words); };
      return new LanguageClient('loopLsp', 'loop-lsp', () => connect(context, files, onCrash), { ...options, uriConverters });
    },
    explain: (error) => vscode.l10n.t('The server did not start: {0}', messageOf(error)),
  });
}

async function connect(context: vscode.ExtensionContext, files: Files, onCrash: (words: string) => void): Promise<MessageTransports> {
  const address = (name: string): string => vscode.Uri.joinPath(context.extensionUri, name).toString(true);
  const response = await fetch(address('server.bin'));
  if (!response.ok || !response.body) {
    throw new Error(`server.bin: ${response.status} ${response.statusText}`);
  }
  const server = startServer({
    module: await compile(response.body),
    workerUrl: address('worker.js'),
    files,
    onCrash(words) {
      onCrash(words);
      reader.end();
    },
  });
  const reader = new Reader(server.port);
  const writer = Object.assign(new BrowserMessageWriter(server.port), { dispose: () => { server.stop(); } });
  return { reader, writer };
}
