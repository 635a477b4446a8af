import type { ClassDefinition, Expression } from '../../../evaluator/api';
import { assign, intrinsic, literal, memberOf, opaque, setterName, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { asParent, finishClass, refuseClass } from '../runtime/classes';
import { unfollowed } from '../runtime/values';
import { lowerExpression, lowerPart } from './expressions';
import { decorated, lowerFunction, type MethodBinding } from './functions';

type ClassMember = ClassDefinition['members'][number];

const BINDINGS = new Map<string, MethodBinding | undefined>([
  ['staticmethod', undefined],
  ['classmethod', 'class'],
  ['property', 'getter'],
]);
const MARKERS = ['abstractmethod', 'override', 'final', 'getter'];

/** These change what making an instance, or reading or writing its members, means. */
const HOOKS = /^__(new|init_subclass|getattribute|[gs]etattr|[gs]etitem)__$/;

export function lowerClass(node: Syntax): Expression {
  const { span } = node;
  const name = node.field('name')?.text ?? '';
  const bases = node.field('superclasses')?.children ?? [];
  const statements = (node.field('body')?.children ?? []).flatMap((statement) =>
    statement.type === 'expression_statement' ? statement.children : statement,
  );

  const members = new Map<string, ClassMember>();
  const fields: Expression[] = [];
  let isFollowed = !node.isBroken && bases.every((base) => base.field('name')?.text !== 'metaclass');
  for (const statement of statements) {
    if (['pass_statement', 'string', 'ellipsis'].includes(statement.type)) continue;
    const definition = statement.field('definition') ?? statement;
    const key = definition.field('name') ?? definition.field('left');
    const annotation = statement.field('type')?.text;
    const isPlain = /^assignment$|_definition$/.test(definition.type) && key?.type === 'identifier';
    const isSetter = statement.child('decorator')?.text === `@${key?.text ?? ''}.setter`;
    if (key && isSetter) {
      members.set(setterName(key.text), {
        name: setterName(key.text),
        key: key.span,
        value: lowerFunction(definition, 'instance'),
      });
      continue;
    }
    isFollowed &&= isPlain && !statement.isBroken && !HOOKS.test(key.text) && !members.has(key.text);
    isFollowed &&= !/InitVar|KW_ONLY/.test(annotation ?? '') && statement.field('right')?.type !== 'assignment';
    if (!isPlain) continue;
    if (annotation !== undefined && !annotation.includes('ClassVar')) fields.push(literal(key.text, key.span));
    const value = lowerMember(statement);
    if (!value) continue;
    const earlier = visibleIn(definition).filter(({ text }) => members.has(text));
    members.set(key.text, { name: key.text, key: key.span, value: withMembers(value, earlier, name, definition) });
  }

  const parents = bases
    .filter(({ type }) => type !== 'keyword_argument')
    .map((base) =>
      intrinsic(asParent, [lowerPart(base.type === 'subscript' ? base.field('value') : base, base)], span),
    );
  const type: Expression = { kind: 'class', definition: { name, parents, members: [...members.values()] }, span };
  return intrinsic(isFollowed ? finishClass : refuseClass, [type, ...fields], span);
}

function lowerMember(statement: Syntax): Expression | undefined {
  const definition = statement.field('definition') ?? statement;
  const decorators = statement.children.filter(({ type }) => type === 'decorator');
  if (definition.type === 'class_definition') return decorated(lowerClass(definition), decorators);
  if (definition.type === 'assignment') {
    const right = definition.field('right');
    const value = right && lowerExpression(right);
    return value && right.type === 'lambda' ? lowerFunction(right, 'instance') : value;
  }
  const names = decorators
    .map(({ text }) => /^@\s*(?:\w+\.)*(\w*)/.exec(text)?.[1] ?? '')
    .filter((one) => !MARKERS.includes(one));
  const [first] = names;
  if (first === undefined) return lowerFunction(definition, 'instance');
  if (names.length === 1 && BINDINGS.has(first)) return lowerFunction(definition, BINDINGS.get(first));
  return intrinsic(unfollowed, [lowerFunction(definition, 'instance')], definition.span);
}

/** The names in the part of a member that runs in the class's own scope. A method's body does not. */
function visibleIn(definition: Syntax): Syntax[] {
  const parts = definition.field('parameters')?.children.map((one) => one.field('value')) ?? [
    definition.field('right'),
  ];
  return parts.flatMap((part) => part?.descendants('identifier') ?? []);
}

function withMembers(value: Expression, used: readonly Syntax[], owner: string, { type }: Syntax): Expression {
  if (used.length === 0) return value;
  const { span } = value;
  const body = used.map(({ text }) => {
    const member = memberOf(variable(owner, span), text, span);
    // In a method, the name is the member for its defaults but the global for its body.
    return assign(variable(text, span), type === 'assignment' ? member : opaque(span), 'block');
  });
  return { kind: 'sequence', body, result: value, span };
}
