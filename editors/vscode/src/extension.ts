import * as vscode from 'vscode';
import { OrderView } from './orderView';
import { documentSelector, messageOf } from './protocol';
import type { ProgramParams, Subject } from './protocol';
import { Server } from './server';
import type { Launcher } from './server';
import { chooseModels, toggleHints } from './settings';
import { createStatusBar } from './statusBar';
import { TimelinePanel } from './timelinePanel';

let running: Server | undefined;

/** All of the extension but how its server starts, which the entry points desktop.ts and ../web/main.ts know. */
export function activateWith(context: vscode.ExtensionContext, launcher: Launcher): void {
  const server = new Server(launcher);
  const orderView = new OrderView(server);
  const timelinePanel = new TimelinePanel(server);
  const commands = {
    // A menu passes its own arguments, and the action on a bug passes the bug.
    showTimeline: (params?: ProgramParams) => (params?.finding ? showWitness(timelinePanel, params) : showForCursor(timelinePanel)),
    showOrder: () => showForCursor(orderView),
    showFunctionTimeline: () => showForCursor(timelinePanel, { function: true }),
    showFunctionOrder: () => showForCursor(orderView, { function: true }),
    toggleHints,
    chooseModels,
    restart: () => server.restart(),
    showMenu: () => showMenu(server),
  };
  context.subscriptions.push(
    server,
    orderView,
    timelinePanel,
    createStatusBar(server),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`loopLsp.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration('loopLsp.serverPath')) {
        await server.restart();
      }
    }),
  );
  running = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

interface View {
  show(uri: vscode.Uri, position: vscode.Position, subject?: Subject): Promise<void>;
}

async function showForCursor(view: View, subject?: Subject): Promise<void> {
  // While the order or the timeline has the focus, the file beside it is the one that is meant.
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (editor) => editor && vscode.languages.match(documentSelector, editor.document) > 0,
  );
  if (!editor) {
    void vscode.window.showInformationMessage(vscode.l10n.t('loop-lsp: open a JavaScript, TypeScript, HTML, Vue, Svelte or Markdown file first.'));
    return;
  }
  await warnOfFailure(view.show(editor.document.uri, editor.selection.active, subject));
}

function showWitness(panel: TimelinePanel, { textDocument, position, finding }: ProgramParams): Promise<void> {
  return warnOfFailure(panel.show(vscode.Uri.parse(textDocument.uri), new vscode.Position(position.line, position.character), { finding }));
}

async function warnOfFailure(showing: Promise<void>): Promise<void> {
  try {
    await showing;
  } catch (error) {
    void vscode.window.showWarningMessage(`loop-lsp: ${withoutLinks(messageOf(error))}`);
  }
}

/** A syntax error quotes the program, and a notification would turn `[text](target)` in it into a link. */
function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}

async function showMenu(server: Server): Promise<void> {
  const execute = (command: string, ...rest: string[]) => () => vscode.commands.executeCommand(command, ...rest);
  const items: { label: string; run: () => unknown }[] = [
    { label: `$(debug-step-over) ${vscode.l10n.t('Step through the timeline')}`, run: execute('loopLsp.showTimeline') },
    { label: `$(list-ordered) ${vscode.l10n.t('Show the order')}`, run: execute('loopLsp.showOrder') },
    { label: `$(symbol-function) ${vscode.l10n.t('Step through the function at the cursor')}`, run: execute('loopLsp.showFunctionTimeline') },
    { label: `$(symbol-function) ${vscode.l10n.t('Show the order of the function at the cursor')}`, run: execute('loopLsp.showFunctionOrder') },
    { label: `$(eye) ${vscode.l10n.t('Toggle hints')}`, run: execute('loopLsp.toggleHints') },
    { label: `$(checklist) ${vscode.l10n.t('Choose models')}`, run: execute('loopLsp.chooseModels') },
    { label: `$(gear) ${vscode.l10n.t('Open settings')}`, run: execute('workbench.action.openSettings', 'loopLsp') },
    { label: `$(output) ${vscode.l10n.t('Show the log')}`, run: () => { server.log.show(); } },
    { label: `$(debug-restart) ${vscode.l10n.t('Restart the server')}`, run: execute('loopLsp.restart') },
  ];
  const choice = await vscode.window.showQuickPick(items, { title: 'loop-lsp' });
  await choice?.run();
}
