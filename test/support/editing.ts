import { complete } from '../../server/src/features/complete/complete';
import { hover } from '../../server/src/features/hover/hover';
import { withoutPlaceholders } from '../../server/src/languages/editor';
import { applyEdits } from '../../server/src/model/span';
import { indentAt } from '../../server/src/model/text';
import { absolute, openWorkspace, type Tree } from './memory';

const CURSOR = '‸';

/** Opens a tree in which one file has a `‸`. */
async function openAtCursor(tree: Tree) {
  const [name, marked] = Object.entries(tree).find(([, text]) => text.includes(CURSOR))!;
  const text = marked.replace(CURSOR, '');
  const { workspace } = await openWorkspace({ ...tree, [name]: text });
  return { workspace, text, path: absolute(name), offset: marked.indexOf(CURSOR) };
}

export async function hoverText(tree: Tree, commandsFor?: string) {
  const { workspace, path, offset } = await openAtCursor(tree);
  return hover(workspace, path, offset, { commandsFor })?.markdown;
}

/** Each item has the file as it would be once the item is accepted. */
export async function completions(tree: Tree, checkers: string[] = []) {
  const { workspace, path, offset, text } = await openAtCursor(tree);
  const found = complete(workspace, path, offset, checkers);
  return (found?.items ?? []).map(({ label, detail, filterText, snippet, replace = found!.replace, alsoEdit = [] }) => {
    const inserted = withoutPlaceholders(snippet).replaceAll('\n', `\n${indentAt(text, offset)}`);
    return { label, detail, filterText, after: applyEdits(text, [{ ...replace, text: inserted }, ...alsoEdit]) };
  });
}

export async function labels(tree: Tree, checkers?: string[]) {
  return (await completions(tree, checkers)).map(({ label }) => label);
}
