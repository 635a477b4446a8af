import type { Expression, Statement } from '../../../evaluator/api';
import { assign, intrinsic, literal, memberOf, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { importAll, importModule } from '../runtime/modules';

export function lowerImport(node: Syntax): Statement[] {
  const from = node.field('module_name');
  if (from && node.child('wildcard_import')) return [intrinsic(importAll, [moduleAt(from)], node.span)];
  return node.fields('name').flatMap((part) => {
    const name = part.field('name') ?? part;
    const alias = part.field('alias');
    const bind = (local: Syntax, value: Expression): Statement =>
      assign(variable(local.text, local.span), value, 'function');
    if (from) return bind(alias ?? name, memberOf(moduleAt(from), name.text, name.span));
    // `import a.b` runs both, and binds `a`.
    const top = name.children[0] ?? name;
    return alias ? bind(alias, moduleAt(name)) : [moduleAt(name), bind(top, moduleAt(top))];
  });
}

function moduleAt({ text, span }: Syntax): Expression {
  return intrinsic(importModule, [literal(text.replace(/[\s\\]/g, ''), span)], span);
}
