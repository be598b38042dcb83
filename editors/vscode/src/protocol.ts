// What loop-lsp adds to the Language Server Protocol. docs/editors.md describes each message.

import * as vscode from 'vscode';
import { LSPErrorCodes, NotificationType, RequestType, ResponseError } from 'vscode-languageclient';
import type { Position, TextDocumentIdentifier } from 'vscode-languageclient';

const languages = ['javascript', 'typescript', 'javascriptreact', 'typescriptreact', 'html', 'markdown', 'mdx', 'vue', 'svelte'];

/** In a browser, a workspace's files have a scheme of their own. */
const schemes = [...new Set(['file', ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.scheme)])];

export const documentSelector = [
  ...[...schemes, 'untitled'].flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
  // These are plain text to VS Code until another extension says otherwise.
  ...schemes.map((scheme) => ({ scheme, pattern: '**/*.{mdx,vue,svelte}' })),
];

/** What became of a document. The text is empty when there is nothing to simulate. */
export interface Status {
  uri: string;
  version: number;
  text: string;
  detail: string;
}

/** Names a program: a document, and for Markdown a position in one of its code blocks. */
export interface ProgramParams {
  textDocument: TextDocumentIdentifier;
  position: Position;
  /** The code of a bug on that line, whose witness the timeline is to show. */
  finding?: string | undefined;
  /** Asks for a call of the function at the position. */
  function?: boolean;
  /** The characters in a line of the table. */
  width?: number;
}

/** What is to be shown of a position, where that is not its program's own run, and how. */
export type Subject = Pick<ProgramParams, 'finding' | 'function' | 'width'>;

export interface Timeline {
  /** The whole page. */
  html: string;
  /** The JSON inside the page, which an open page accepts as an update. */
  data: string;
}

export const statusNotification = new NotificationType<Status>('loopLsp/status');
export const orderRequest = new RequestType<ProgramParams, { text: string } | null, void>('loopLsp/order');
export const timelineRequest = new RequestType<ProgramParams, Timeline, void>('loopLsp/timeline');

/** Reports whether a request failed because an edit overtook it. A new status is then on its way. */
export function isOutdated(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
