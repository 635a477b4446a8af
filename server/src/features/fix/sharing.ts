import { languageOf } from '../../model/inputs';
import { encloses } from '../../model/span';
import { isWrittenInPlace, type Value } from '../../model/value';
import { analysesOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';

const LOOK_BACK = 200;
/** Each captures the name that is given to the literal which follows. */
const CODE_DEFINITION = /(?:^|\n)[ \t]*(?:(?:const|let|var) )?(\w+)(?:: ?[\w.<>[\]]+| [\w.]+)? ?:?= ?$/;
const YAML_DEFINITION = /(?:&([\w-]+)|\n {1,4}([\w-]+):(?:\s+type: .*)?(?:\s+default:)?)\s+$/;

/** Whether an edit to the value's literal may reach anything but this use. A name that is used once is not shared. */
export function isShared(workspace: Workspace, value: Value): boolean {
  if (isWrittenInPlace(value)) return false;
  const { span, origin } = value;
  const textOf = (file: string): string => workspace.sources.lines(file).text;
  const isYaml = languageOf(origin.file) === 'yaml';
  const lead = textOf(origin.file).slice(Math.max(0, origin.start - LOOK_BACK), origin.start);
  const [, first, second] = (isYaml ? YAML_DEFINITION : CODE_DEFINITION).exec(lead) ?? [];
  const name = first ?? second;
  if (name === undefined || origin.file !== span.file) return true;

  // In code, all that is neither a definition nor a key counts as a use.
  const use = isYaml
    ? String.raw`(?:\*|\$\{(?:[\w-]+:)?)${name}(?![\w-])`
    : String.raw`\b${name}\b(?<!(?:^|[{(,]|\b(?:const|let|var))[ \t]{0,99}${name}(?= ?(?::|=(?!=))))`;
  const files = new Set([span.file, ...analysesOf(workspace, span.file).flatMap(({ reached }) => [...reached])]);
  const uses = [...files].flatMap((file) =>
    [...textOf(file).matchAll(new RegExp(use, 'gm'))].map(({ index }) => ({ file, start: index, end: index })),
  );
  return uses.length !== 1 || !uses.every((place) => encloses(span, place));
}
