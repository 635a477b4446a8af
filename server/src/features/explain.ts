import { stringifyYaml } from '../languages/yaml/print';
import type { Example } from '../rules/example';
import type { Rule } from '../rules/rule';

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
