import { posix } from 'node:path';
import type { Finding, Fix } from '../../model/finding';
import { groupBy } from '../../model/groups';
import { isPoolFile, isProjectFile, isStackFile } from '../../model/inputs';
import type { Resource } from '../../model/resource';
import type { Span } from '../../model/span';
import { spell } from '../../model/spelling';
import { excerpt, listOf } from '../../model/words';
import { asReported } from '../check/check';
import { analyze } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';
import { dotted, type PathEdit, pathEditOf } from './path-edits';
import { editKey, editsOf, type Step } from './plan';
import { type Instance, programsUsing, type Usage, usageOf, type TextUse } from './usage';

const MAX_NAMED = 3;

/** What an edit to the text is meant to do to one resource. */
export interface Intent {
  readonly resource: Resource;
  readonly edit: PathEdit;
}

/** One piece of text may serve many stacks, loop turns and pools. This is what an edit to it does to each. */
export interface EditReach {
  /** For the resources that have a finding which asks for this very edit. */
  readonly intents: readonly Intent[];
  /** Whom else it reaches, for the fix's title. Empty if it reaches nobody else. */
  readonly notes: readonly string[];
}

interface Request {
  readonly finding: Finding;
  readonly fix: Fix;
  readonly edit: PathEdit;
}

const requests = new WeakMap<Instance, ReadonlyMap<string, readonly Request[]>>();

export function reachOf(workspace: Workspace, step: Step, fix: Fix): EditReach {
  const { resource } = step.purpose.at;
  const own = { resource, edit: pathEditOf(step.purpose) };
  const programs = programsUsing(workspace, step.edit.at.file);
  const usage = usageOf(workspace, programs);
  // Each of a constant's thousand users would otherwise look at all the others.
  const key = `reach ${programs.join()} ${fix.safe} ${step.indirect} ${editKey(step.edit)}`;
  const { intents, others, isSeen } = workspace.sources.derive(key, () => ({
    ...usersOf(workspace, usageOf(workspace, programs), step, own.edit, fix),
    isSeen: areAllUsesSeen(workspace, programs, usage, step),
  }));
  // A finding about a change is in no instance's own list.
  const isListed = intents.some((intent) => intent.resource === resource);
  const strangers = isListed ? others : others.filter(({ instance }) => instance.resource !== resource);
  const { file } = step.edit.at;
  const isOwnFile = file === resource.span.file || isPoolFile(file);
  return {
    intents: isListed ? intents : [own, ...intents],
    notes: !isOwnFile || (!isSeen && strangers.length === 0) ? [sharingNote(file)] : othersNote(resource, strangers),
  };
}

function usersOf(
  workspace: Workspace,
  usage: Usage,
  step: Step,
  own: PathEdit,
  fix: Fix,
): { intents: Intent[]; others: TextUse[] } {
  const intents: Intent[] = [];
  const others: TextUse[] = [];
  const below = own.path.slice(own.path.length - (step.into?.missing ?? 0));
  for (const use of usesOf(usage, step)) {
    const { resource } = use.instance;
    const edit = editAskedFor(workspace, use.instance, { ...own, path: [...use.path, ...below] }, fix);
    if (edit) intents.push({ resource, edit });
    else others.push(use);
  }
  const asking = new Set(intents.map(({ resource }) => resource));
  const blind = usage.unknownsAround(step.edit.at).filter(({ instance }) => !asking.has(instance.resource));
  return { intents, others: [...others, ...blind] };
}

function usesOf(usage: Usage, { edit, into }: Step): TextUse[] {
  const direct = usage.usesOf(edit.at, edit.op === 'ignore-changes' ? 'declaration' : '');
  // A new entry also reaches each map that the holder is spread or merged into. Those show by having its keys.
  const entries = into?.holder.kind === 'map' ? [...into.holder.entries.values()] : [];
  const merged = entries
    .filter(({ via, key }) => !via && edit.at.start <= key.start && key.end <= edit.at.end)
    .flatMap(({ key }) => usage.usesOf(key))
    .map(({ instance, path }) => ({ instance, path: path.slice(0, -1) }));
  const seen = new Map<Instance, Set<string>>();
  return [...direct, ...merged].filter(({ instance, path }) => {
    const paths = seen.get(instance) ?? new Set();
    seen.set(instance, paths);
    return !paths.has(dotted(path)) && paths.add(dotted(path));
  });
}

/** The instance's own edit that does the same, if a finding of its own offers one with as much confidence as `ours`. */
function editAskedFor(workspace: Workspace, instance: Instance, wanted: PathEdit, ours: Fix): PathEdit | undefined {
  const same = requestsOf(workspace, instance).get(keyOf(wanted)) ?? [];
  return same.find(({ finding, fix }) => (fix.safe === true || !ours.safe) && asReported(workspace, finding))?.edit;
}

/** Every edit that the instance's findings offer, by `keyOf`. */
function requestsOf(workspace: Workspace, instance: Instance): ReadonlyMap<string, readonly Request[]> {
  const known = requests.get(instance);
  if (known) return known;
  const all = instance.findings.flatMap((finding) =>
    finding.fixes.flatMap((fix) => editsOf(workspace, fix).map((edit) => ({ finding, fix, edit: pathEditOf(edit) }))),
  );
  const grouped = groupBy(all, ({ edit }) => keyOf(edit));
  requests.set(instance, grouped);
  return grouped;
}

function keyOf({ op, path, value, to }: PathEdit): string {
  return JSON.stringify([op, path, value, to?.at(-1)]);
}

/** False if the text may also serve something that is no pool of ours: `console.log(size)`, an export, a VM. */
function areAllUsesSeen(workspace: Workspace, programs: readonly string[], usage: Usage, step: Step): boolean {
  const fileAt = (path: string): { path: string; text: string } => ({ path, text: workspace.sources.lines(path).text });
  const { at } = step.edit;
  const reached = step.indirect ? programs.flatMap((entry) => [...analyze(workspace, entry).reached]) : [];
  const editor = workspace.editorFor(at.file);
  const files = [...new Set(reached)].filter((path) => workspace.editorFor(path) === editor).map(fileAt);
  const mentions: readonly Span[] | undefined = editor?.mentionsOf(fileAt(at.file), at, files);
  if (!mentions) return !step.indirect;
  return (mentions.length > 0 || !step.indirect) && mentions.every((mention) => usage.isFollowed(mention));
}

function sharingNote(file: string): string {
  return isStackFile(file) || (isProjectFile(file) && !file.endsWith('/Pulumi.yaml'))
    ? `edits ${posix.basename(file)}`
    : 'edits a shared constant';
}

/** `also changes labels.was`, `also changes apps in stack prod` */
function othersNote(own: Resource, others: readonly TextUse[]): string[] {
  const labelOf = ({ instance: { resource, stack }, path }: TextUse): string => {
    const { name, notation } = resource;
    if (resource === own)
      return (
        dotted(path.slice(1).map((step) => (typeof step === 'string' ? spell(step, notation.spelling) : step))) ||
        String(path[0])
      );
    const pool = name.kind === 'scalar' ? String(name.value) : 'other pools';
    return stack === undefined ? pool : `${pool} in stack ${stack}`;
  };
  const labels = [...new Set(others.slice(0, 100).map(labelOf))].map((label) => excerpt(label));
  const named = labels.length > MAX_NAMED ? [...labels.slice(0, MAX_NAMED), 'more'] : labels;
  return named.length > 0 ? [`also changes ${listOf(named)}`] : [];
}
