import { stringifyYaml } from '../languages/yaml/print';
import { Refusal } from '../model/refusal';
import { nearMiss } from '../model/words';
import { familyOf, RULES } from '../rules';
import type { Example } from '../rules/example';
import type { Rule } from '../rules/rule';

/** The rules of a family, written as `pool` or `pool/*`, or else all. Throws a Refusal if there is no such family. */
export function rulesMatching(family?: string): readonly Rule[] {
  if (family === undefined) return RULES;
  const listed = RULES.filter(({ id }) => familyOf(id) === family.replace(/\/\*?$/, ''));
  if (listed.length > 0) return listed;
  const ids = RULES.map(({ id }) => id);
  const guess = nearMiss(family, ids) ?? ids.find((id) => id.endsWith(`/${family}`));
  throw new Refusal(
    `There is no rule "${family}". ${guess ? `Did you mean ${guess}?` : '"poolsense explain" lists them.'}`,
  );
}

/** A rule's page, in Markdown. `docs/rules` is made of these. */
export function explainRule(rule: Rule, heading = '#'): string {
  const { id, severity, summary, why, source, before, bad, good, providers } = rule;
  const pinned = Object.entries(providers ?? {}).map(([provider, version]) => `${provider} ${version}`);
  const example = (title: string, shown: Example | undefined): string[] =>
    shown === undefined ? [] : [`${title}:`, `\`\`\`yaml\n${exampleText(shown)}\`\`\``];
  const paragraphs = [
    `${heading} ${id}`,
    `**${severity}** · ${summary}`,
    why,
    ...example('At the base revision', before),
    ...example(pinned.length > 0 ? `Reported, with ${pinned.join(', ')}` : 'Reported', bad),
    ...example('Accepted', good),
    ...(source ? [`Source: <${source}>`] : []),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

export function exampleText(example: Example): string {
  return typeof example === 'string'
    ? example
    : [example]
        .flat()
        .map((document) => stringifyYaml(document))
        .join('---\n');
}
