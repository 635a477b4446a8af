import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { lineBreakOf, lineEnd, lineStart } from '../../../model/text';
import type { ParsedSource } from '../../code/editing/editing-syntax';
import { field, inserting, partsOf } from '../../code/editing/nodes';
import type { SdkBinding } from '../../code/editing/sdk';
import { PULUMI_PACKAGE, sdkPackageOf } from '../sdk';

function specsOf(root: Node): Node[] {
  return partsOf(root)
    .filter(({ type }) => type === 'import_declaration')
    .flatMap((declaration) => declaration.descendantsOfType('import_spec'));
}

function packageOf(spec: Node): string {
  return field(spec, 'path')?.text.slice(1, -1) ?? '';
}

/** A major version at the end of the path is no part of the package's name. */
function nameOf(spec: Node): string {
  const last = packageOf(spec)
    .split('/')
    .findLast((segment) => !/^v\d{1,3}$/.test(segment));
  return field(spec, 'name')?.text ?? last?.replace(/^go-|\.v\d+$/g, '') ?? '';
}

export function importNamed(root: Node, name: string): Node | undefined {
  return specsOf(root).find((spec) => nameOf(spec) === name);
}

export function importsOf(root: Node): SdkBinding[] {
  return specsOf(root).flatMap((spec) => {
    const path = sdkPackageOf(packageOf(spec))?.path;
    const local = nameOf(spec);
    return path ? [{ local: local === '.' ? '' : local, path }] : [];
  });
}

/** Goes where gofmt would sort it, among the imports next to the SDK's. */
export function pulumiImport({ root, text }: ParsedSource): TextEdit[] {
  const specs = specsOf(root);
  const sdk = specs.find((spec) => packageOf(spec).startsWith('github.com/pulumi/')) ?? specs.at(-1);
  if (!sdk || specs.some((spec) => sdkPackageOf(packageOf(spec))?.path.join() === 'pulumi')) return [];
  const lineBreak = lineBreakOf(text);
  if (sdk.parent?.type !== 'import_spec_list' || sdk.parent.startPosition.row === sdk.startPosition.row) {
    return [inserting(lineEnd(text, sdk.endIndex), `${lineBreak}import "${PULUMI_PACKAGE}"`)];
  }
  const run = specs.filter(
    (spec, index) => spec.startPosition.row - index === sdk.startPosition.row - specs.indexOf(sdk),
  );
  const before = run.findLast((spec) => packageOf(spec) < PULUMI_PACKAGE);
  return before
    ? [inserting(lineEnd(text, before.endIndex), `${lineBreak}\t"${PULUMI_PACKAGE}"`)]
    : [inserting(lineStart(text, (run[0] ?? sdk).startIndex), `\t"${PULUMI_PACKAGE}"${lineBreak}`)];
}
