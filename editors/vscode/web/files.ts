import * as vscode from 'vscode';
import type { FileInfo, Files } from '../../../web/server/messages';
import { fromServerPath } from './uris';

const codes: Record<string, string> = { FileNotFound: 'ENOENT', FileNotADirectory: 'ENOTDIR', FileIsADirectory: 'EISDIR', NoPermissions: 'EACCES' };

/**
 * Reads the workspace through the editor. Every run looks for settings in each folder above its file,
 * and each look may cross the network, so what is known of a path is kept until any file changes.
 */
export class WorkspaceFiles implements Files, vscode.Disposable {
  private readonly known = new Map<string, Promise<FileInfo>>();
  private readonly listeners: vscode.Disposable;

  constructor() {
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    const events: vscode.Event<unknown>[] = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete, vscode.workspace.onWillSaveTextDocument];
    this.listeners = vscode.Disposable.from(watcher, ...events.map((event) => event(() => { this.forget(); })));
  }

  forget(): void {
    this.known.clear();
  }

  stat(path: string): Promise<FileInfo> {
    const info = this.known.get(path) ?? ask(path, async (uri): Promise<FileInfo> => {
      const { type, size } = await vscode.workspace.fs.stat(uri);
      const isLink = (type & vscode.FileType.SymbolicLink) !== 0;
      return { kind: isLink ? 'link' : type === vscode.FileType.Directory ? 'directory' : 'file', size };
    });
    this.known.set(path, info);
    return info;
  }

  read(path: string): Promise<Uint8Array> {
    return ask(path, (uri) => vscode.workspace.fs.readFile(uri));
  }

  list(path: string): Promise<string[]> {
    return ask(path, async (uri) => (await vscode.workspace.fs.readDirectory(uri)).map(([name]) => name));
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

async function ask<Value>(path: string, work: (uri: vscode.Uri) => Thenable<Value>): Promise<Value> {
  try {
    const uri = fromServerPath(path);
    if (!uri) {
      throw vscode.FileSystemError.FileNotFound(path);
    }
    return await work(uri);
  } catch (cause) {
    throw Object.assign(new Error(path, { cause }), { code: cause instanceof vscode.FileSystemError ? codes[cause.code] : undefined });
  }
}
