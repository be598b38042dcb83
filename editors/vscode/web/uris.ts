// The server knows only file: URIs, and a browser's workspace has others. So the scheme and the
// authority become the first two folders of a path:
//
//   vscode-vfs://github/owner/app/a.js   ⇄   /vscode-vfs/@github/owner/app/a.js

import * as vscode from 'vscode';

function toServerPath({ scheme, authority, path }: vscode.Uri): string {
  return `/${scheme}/@${authority}${path}`;
}

/** Gives undefined for a path above any authority. */
export function fromServerPath(serverPath: string): vscode.Uri | undefined {
  const [, scheme, authority = '', path = '/'] = /^\/([a-z][\w+.-]*)\/@([^/]*)(\/.*)?$/is.exec(serverPath) ?? [];
  return scheme === undefined ? undefined : vscode.Uri.from({ scheme, authority, path });
}

export const uriConverters = {
  code2Protocol(uri: vscode.Uri): string {
    return (uri.scheme === 'untitled' ? uri : vscode.Uri.from({ scheme: 'file', path: toServerPath(uri) })).toString();
  },
  protocol2Code(text: string): vscode.Uri {
    const uri = vscode.Uri.parse(text);
    return (uri.scheme === 'file' ? fromServerPath(uri.path) : undefined) ?? uri;
  },
};
