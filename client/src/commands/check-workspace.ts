import { commands, window } from 'vscode';
import type { Server } from '../server';

export async function checkWorkspace(server: Server): Promise<void> {
  const { files, findings } = await server.request('poolsense/checkWorkspace', {});
  if (findings > 0) await commands.executeCommand('workbench.actions.view.problems');
  else
    void window.showInformationMessage(
      `Poolsense found no ${files > 0 ? 'problems' : 'node pools'} in this workspace.`,
    );
}
