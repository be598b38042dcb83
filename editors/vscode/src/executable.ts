import { chmodSync, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';

/** Returns the command that starts the server: the configured one, the bundled one, or the one on PATH. */
export function serverCommand(context: vscode.ExtensionContext): string {
  const configured = vscode.workspace.getConfiguration('loopLsp').get<string>('serverPath', '').trim();
  if (configured) {
    return resolve(configured);
  }
  const bundled = context.asAbsolutePath(path.join('server', process.platform === 'win32' ? 'loop-lsp.exe' : 'loop-lsp'));
  if (!existsSync(bundled)) {
    return 'loop-lsp';
  }
  // A package that was built on Windows carries no permission to execute.
  if (process.platform !== 'win32' && (statSync(bundled).mode & 0o100) === 0) {
    chmodSync(bundled, 0o755);
  }
  return bundled;
}

function resolve(configured: string): string {
  if (path.basename(configured) === configured) {
    return configured;
  }
  if (/^~[/\\]/.test(configured)) {
    return path.join(homedir(), configured.slice(2));
  }
  return path.resolve(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), configured);
}
