// The entry point where the extension runs in a browser, and the server is WebAssembly in Web Workers.

import * as vscode from 'vscode';
import { BrowserMessageReader, BrowserMessageWriter, LanguageClient } from 'vscode-languageclient/browser';
import type { Message, MessageTransports } from 'vscode-languageclient/browser';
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

/** The editor's settings are proxies, which a port cannot copy. */
class Writer extends BrowserMessageWriter {
  override write(message: Message): Promise<void> {
    return super.write(JSON.parse(JSON.stringify(message)) as Message);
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
  const download = async (name: string): Promise<Blob> => {
    const response = await fetch(vscode.Uri.joinPath(context.extensionUri, name).toString(true));
    if (!response.ok) {
      throw new Error(`${name}: ${response.status} ${response.statusText}`);
    }
    return response.blob();
  };
  const [packed, script] = await Promise.all([download('server.bin'), download('worker.js')]);
  // An extension that is installed on a remote machine has addresses from which no worker can start.
  const workerUrl = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const server = startServer({
    module: await compile(packed.stream()),
    workerUrl,
    files,
    onCrash(words) {
      onCrash(words);
      reader.end();
    },
  });
  const reader = new Reader(server.port);
  const dispose = (): void => {
    server.stop();
    URL.revokeObjectURL(workerUrl);
  };
  return { reader, writer: Object.assign(new Writer(server.port), { dispose }) };
}
