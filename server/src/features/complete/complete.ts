import type { FieldCursor } from '../../languages/editor';
import { isProjectFile, isSettingsFile, isStackFile } from '../../model/inputs';
import type { Field } from '../../rules/engine/field';
import { typeCheckerSees } from '../check/overlap';
import { fieldDocs, fieldSignature, isRequired } from '../hover/field-docs';
import { settingsOf } from '../settings/settings';
import { kindOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';
import type { Completion, Completions } from './completion';
import { completeConfig } from './config';
import { fieldAtCursor } from './cursor';
import { completeSettings } from './settings';
import { snippetsOf, valueChoices } from './values';

/** `checkers` names the languages whose own tools already complete field names. */
export function complete(
  workspace: Workspace,
  path: string,
  offset: number,
  checkers: readonly string[] = [],
): Completions | undefined {
  const file = { path, text: workspace.sources.lines(path).text };
  if (isSettingsFile(path)) return completeSettings(file, offset);
  if (settingsOf(workspace, path).ignores(path)) return undefined;
  const cursor = kindOf(workspace, path) && workspace.editorFor(path)?.cursorAt(file, offset);
  if (!cursor) return isStackFile(path) || isProjectFile(path) ? completeConfig(workspace, file, offset) : undefined;
  const { replace } = cursor;
  if (cursor.place === 'choice') return { replace, items: cursor.choices };
  const field = fieldAtCursor(workspace, path, cursor);
  if (!field) return undefined;
  if (cursor.place === 'value') return { replace, items: values(field, cursor) };
  return { replace, items: keys(field, cursor, !typeCheckerSees(workspace, checkers, path, cursor.resource)) };
}

function values(field: Field, cursor: FieldCursor): Completion[] {
  return valueChoices(field).map(({ label, value, detail, isSnippet }) => ({
    label,
    detail,
    kind: isSnippet ? 'snippet' : 'value',
    ...cursor.write({ value, shape: field.shape }),
  }));
}

function keys(map: Field, cursor: FieldCursor, withBareNames: boolean): Completion[] {
  const renamed = Object.entries(map.owner.type.renamed ?? {});
  const isSet = (key: string): boolean =>
    [key, ...renamed.filter((names) => names.includes(key)).flat()].some((name) => cursor.siblings.includes(name));
  const fields = Object.keys(map.shape?.properties ?? {})
    .filter((key) => !isSet(key))
    .map((key) => map.child(key))
    .filter(({ shape }) => map.owner.offers(shape) && !shape?.readOnly && !shape?.unchecked)
    .sort((a, b) => Number(isRequired(b)) - Number(isRequired(a)));
  return fields.flatMap((field): Completion[] => {
    const { key, name, shape = {} } = field;
    const documentation = fieldDocs(field);
    const bare = {
      label: name,
      kind: 'field',
      detail: fieldSignature(field),
      documentation,
      ...cursor.write({ key, shape }),
    } as const;
    const blocks = snippetsOf(shape).map(
      ({ label, value }) =>
        ({
          label: `${name}: ${label}`,
          kind: 'snippet',
          documentation,
          ...cursor.write({ key, value, shape }),
        }) as const,
    );
    return withBareNames ? [bare, ...blocks] : blocks;
  });
}
