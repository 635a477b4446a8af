import { env, window } from 'vscode';
import { CONVERT_FORMS } from '../../../server/src/protocol';
import type { Server } from '../server';
import { targetOf } from '../target';

const FORMS = CONVERT_FORMS.map(({ id, title }) => ({ label: title, to: id }));

export async function copyArgs(server: Server, argument: unknown): Promise<void> {
  const { resources } = await server.request('poolsense/preview', targetOf(argument));
  if (resources.length === 0) throw new Error('This file declares no node pools.');
  const items = resources.map(({ name, type, args }) => ({ label: name, description: type, args }));
  const chosen = items.length > 1 ? await window.showQuickPick(items, { placeHolder: 'Resource to copy' }) : items[0];
  if (chosen) await copy(`${JSON.stringify(chosen.args, undefined, 2)}\n`, 'JSON');
}

export async function copyAs(server: Server, argument: unknown): Promise<void> {
  const { uri } = targetOf(argument);
  const form = await window.showQuickPick(FORMS, { placeHolder: "Copy this file's resources as" });
  if (form) await copy(await server.request('poolsense/convert', { uri, to: form.to }), form.label);
}

async function copy(text: string, form: string): Promise<void> {
  await env.clipboard.writeText(text);
  window.setStatusBarMessage(`$(check) Copied as ${form}`, 4000);
}
