import type { ConvertForm } from '../../../server/src/languages/files';
import type { Path } from '../../../server/src/model/value';
import { converted, FILE_NAMES } from '../convert';
import { check } from '../../../server/src/features/check/check';
import { fixInBulk } from '../../../server/src/features/fix/bulk';
import { fixed, openWorkspace, type Tree } from '..';

/** Each finding without its wording and position, which differ by language. */
async function verdicts(tree: Tree) {
  const { workspace, paths } = await openWorkspace(tree);
  // A key that the schema lacks keeps its language's spelling.
  const unspelt = (path: Path = []) => path.join('.').replaceAll('_', '').toLowerCase();
  return check(workspace, paths).map(({ rule, severity, at }) => `${rule}: ${severity} at ${unspelt(at?.path)}`);
}

/** The findings that only the pool file has, or only its conversion. */
export async function differencesIn(form: ConvertForm, tree: Tree) {
  const text = await converted(tree, form);
  // A Go import names a major, so the original is judged against the same one.
  const majors = [...text.matchAll(/pulumi\/pulumi-([a-z-]+?)(?:-sdk\/\w+|\/sdk)\/v(\d+)/g)];
  const providers = Object.fromEntries(majors.map(([, provider, major]) => [provider, `${major}.x`]));
  const original = await verdicts({ 'poolsense.yaml': JSON.stringify({ providers }), ...tree });
  const other = await verdicts({ [FILE_NAMES[form]]: text });
  return [
    ...original.filter((one) => !other.includes(one)).map((one) => `${one}, but not in ${form}`),
    ...other.filter((one) => !original.includes(one)).map((one) => `${one}, only in ${form}`),
  ];
}

/** What goes wrong in checking the tree and in `--fix --unsafe`: a rule throws, the file breaks, or fixes never end. */
export async function troubleInFixing(tree: Tree) {
  const after = await fixed(tree);
  const trouble: string[] = [];
  for (const files of [tree, after]) {
    const { workspace, paths } = await openWorkspace(files);
    const broken = check(workspace, paths).filter(({ rule }) =>
      /^input\/(internal-error|syntax|duplicate-key)/.test(rule),
    );
    trouble.push(...broken.map(({ rule, message }) => `${rule}: ${message}`));
  }
  const { workspace, paths } = await openWorkspace(after);
  const again = fixInBulk(workspace, () => check(workspace, paths), { mayBeUnsafe: () => true });
  if (again.size > 0)
    trouble.push(`${(await verdicts(after)).join('; ')}: still being fixed in\n${Object.values(after)[0]}`);
  return trouble;
}
