import type { Host } from '../model/host';
import { Refusal } from '../model/refusal';
import { nearMiss } from '../model/words';
import { familyOf, RULES } from '../rules';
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

/** A rule's page, in Markdown. It is its section of `docs/rules`, which the build ships. */
export function explainRule({ assets }: Host, { id }: Rule): string {
  const sections = assets.text(`rules/${familyOf(id)}.md`).split(/^#(?=# )/m);
  return `${sections.find((section) => section.startsWith(`# ${id}\n`))?.trimEnd() ?? ''}\n`;
}
