// The commands that change settings.

import * as vscode from 'vscode';

const models = [
  { label: 'browser', description: 'Chromium' },
  { label: 'node', description: 'Node 24' },
  { label: 'node10', description: vscode.l10n.t('Node 10, shown only where it differs from Node 24') },
];

export async function toggleHints(): Promise<void> {
  await change('hints', !vscode.workspace.getConfiguration('loopLsp').get<boolean>('hints'));
}

export async function chooseModels(): Promise<void> {
  const current = vscode.workspace.getConfiguration('loopLsp').get<string[]>('models', []);
  const chosen = await vscode.window.showQuickPick(
    models.map((model) => ({ ...model, picked: current.includes(model.label) })),
    { canPickMany: true, title: vscode.l10n.t('The runtimes that loop-lsp simulates') },
  );
  if (chosen?.length === 0) {
    void vscode.window.showWarningMessage(vscode.l10n.t('loop-lsp needs at least one model. To hide the hints, use Toggle Hints.'));
  } else if (chosen) {
    await change('models', models.map((model) => model.label).filter((name) => chosen.some((item) => item.label === name)));
  }
}

/** Writes a setting where it is in force, since the workspace's value would hide the user's. */
async function change(key: string, value: unknown): Promise<void> {
  const settings = vscode.workspace.getConfiguration('loopLsp');
  const inWorkspace = settings.inspect(key)?.workspaceValue !== undefined;
  await settings.update(key, value, inWorkspace ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global);
}
