import { convert } from '../features/convert';
import { explainRule } from '../features/explain';
import { previewedResources, previewOf, previewYaml } from '../features/preview';
import { Refusal } from '../features/refusal';
import { analysesOf } from '../features/workspace/analysis';
import { CONVERT_FORMS } from '../languages/files';
import { listOf, nearMiss } from '../model/words';
import { familyOf, findRule, RULES } from '../rules';
import { choiceFlag, type Command, EXIT } from './command';
import { displayPath, type Inputs, openInputs } from './inputs';
import { escapeControls, jsonText, print, printable, printError } from './output';
import { placeOf } from './report/report';

const FORMS = CONVERT_FORMS.map(({ id }) => id);

export const previewCommand: Command = {
  help: `poolsense preview [paths]          Print the args that each resource will get
  --format yaml|json
  --stack NAME                     Use this stack's config (default: the defaults)`,
  flags: { format: { type: 'string' }, stack: { type: 'string' } },
  async run(call) {
    const format = choiceFlag(call, 'format', ['yaml', 'json'], 'yaml');
    const inputs = await openInputs(call);
    const { workspace, paths, stack } = inputs;
    const nameOf = (path: string): string => (format === 'json' ? displayPath(path) : printable(displayPath(path)));
    const resources = previewedResources(workspace, paths, stack).map((resource) =>
      previewOf(workspace, resource, nameOf),
    );
    if (format === 'json') await print(jsonText({ resources }));
    else await print(escapeControls(previewYaml(resources)) || '# No node pools found.\n');
    const problems = unreadParts(inputs);
    for (const problem of problems) printError(problem);
    return problems.length > 0 ? EXIT.errorsFound : EXIT.clean;
  },
};

export const convertCommand: Command = {
  help: `poolsense convert FILE --to FORM   Print a file's Pulumi resources as ${listOf(FORMS, 'or')}`,
  flags: { to: { type: 'string' } },
  async run(call) {
    const form = choiceFlag(call, 'to', FORMS);
    if (call.operands.length !== 1) throw new Refusal('convert takes one file.');
    const inputs = await openInputs(call);
    const [path = ''] = inputs.targets;
    const problems = unreadParts(inputs);
    if (problems.length > 0) throw new Refusal(problems);
    await print(escapeControls(convert(inputs.workspace, path, form)));
    return EXIT.clean;
  },
};

export const explainCommand: Command = {
  help: 'poolsense explain [RULE]           Explain one rule, or list a family or all of them',
  flags: {},
  async run({ operands: [id, ...others] }) {
    if (others.length > 0) throw new Refusal('explain takes one rule.');
    const rule = id === undefined ? undefined : findRule(id);
    const listed = RULES.filter((one) => id === undefined || familyOf(one.id) === id.replace(/\/\*?$/, ''));
    if (!rule && listed.length === 0) {
      const guess =
        nearMiss(
          id ?? '',
          RULES.map((one) => one.id),
        ) ?? RULES.find((one) => one.id.endsWith(`/${id ?? ''}`))?.id;
      throw new Refusal(
        `There is no rule "${id ?? ''}". ${guess ? `Did you mean ${guess}?` : '"poolsense explain" lists them.'}`,
      );
    }
    const width = Math.max(...listed.map((one) => one.id.length));
    const lines = listed.map((one) => `${one.id.padEnd(width)}  ${one.severity.padEnd(7)}  ${one.summary}\n`);
    await print(rule ? explainRule(rule) : lines.join(''));
    return EXIT.clean;
  },
};

export const lspCommand: Command = {
  help: 'poolsense lsp --stdio              Run the language server',
  // Editors add the last two, which the protocol library reads for itself.
  flags: { stdio: { type: 'boolean' }, 'node-ipc': { type: 'boolean' }, clientProcessId: { type: 'string' } },
  async run({ host, flags }) {
    if (!flags.stdio && !flags['node-ipc']) throw new Refusal('lsp needs --stdio.');
    const { serve } = await import('../lsp/server');
    // The editor has gone.
    process.stdout.on('error', () => process.exit());
    serve(host);
    return EXIT.clean;
  },
};

/** What could not be read, so that output which lacks it doesn't pass for complete. */
function unreadParts({ workspace, paths }: Inputs): string[] {
  const problems = [...new Set(paths.flatMap((path) => analysesOf(workspace, path)))].flatMap(
    (analysis) => analysis.problems,
  );
  return problems
    .filter(({ severity }) => severity === 'error')
    .map(({ span, message }) => {
      const { file, line, column } = placeOf(workspace, span);
      return `${file}:${line}:${column}: ${message}`;
    });
}
