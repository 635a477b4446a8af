import { constant, type Expression, intrinsic, lists, literal, opaque } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { interpolate } from '../runtime/format';
import { lowerBroken, lowerPart } from './expressions';

const ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])/g;
const ESCAPED = new Map(Object.entries({ '\n': '', a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));

/** `negation` is the minus sign's node, which is then part of the literal. */
export function lowerNumber(node: Syntax, negation?: Syntax): Expression {
  const { span } = negation ?? node;
  const isFloat = node.type === 'float';
  const size = Number(node.text.replaceAll('_', ''));
  if (!(size <= Number.MAX_SAFE_INTEGER)) return opaque(span);
  const value = negation ? (isFloat ? -size : 0 - size) : size;
  const text = negation ? `-${node.text}` : node.text;
  return constant({ kind: 'scalar', value, isFloat, origin: span, written: String(value) === text ? undefined : text });
}

export function lowerString(node: Syntax): Expression {
  const strings = node.type === 'string' ? [node] : node.children;
  const parts = strings.flatMap(partsOf);
  if (parts.every((part) => typeof part === 'string')) return literal(parts.join(''), node.span);
  return joined(parts, node);
}

function joined(parts: readonly (string | Expression)[], { span }: Syntax): Expression {
  const operands = parts.map((part) => (typeof part === 'string' ? literal(part, span) : part));
  return intrinsic(lists.concatenate, operands, span);
}

function partsOf(node: Syntax): (string | Expression)[] {
  const prefix = node.child('string_start')?.text.toLowerCase() ?? '';
  if (node.isBroken || !/^[rfu]*["']/.test(prefix) || !node.child('string_end')?.text) return [lowerBroken(node)];
  return node.children.flatMap((child) => {
    if (child.type === 'interpolation') return lowerInterpolation(child);
    if (child.type !== 'string_content') return [];
    const text = child.text.replace(/\r\n?/g, '\n');
    const plain = prefix.includes('f') ? text.replace(/([{}])\1/g, '$1') : text;
    if (prefix.includes('r')) return plain;
    return plain.includes('\\N') ? opaque(child.span) : plain.replace(ESCAPE, unescaped);
  });
}

function unescaped(sequence: string, body: string): string {
  const code = /^[xuU]./.test(body) ? Number.parseInt(body.slice(1), 16) : Number.parseInt(body, 8);
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  return ESCAPED.get(body) ?? (/["'\\]/.test(body) ? body : sequence);
}

function lowerInterpolation(node: Syntax): Expression {
  const { span } = node;
  if (node.isBroken || node.has('=')) return opaque(span);
  const conversion = literal(node.field('type_conversion')?.text.slice(1) ?? '', span);
  const specifier = node.field('format_specifier');
  const value = lowerPart(node.field('expression'), node);
  return intrinsic(interpolate, [value, conversion, specifier ? lowerSpecifier(specifier) : literal('', span)], span);
}

/** `:>{width}` */
function lowerSpecifier(node: Syntax): Expression {
  const parts: (string | Expression)[] = [];
  let offset = 1;
  for (const child of node.children) {
    parts.push(node.text.slice(offset, child.span.start - node.span.start), lowerInterpolation(child));
    offset = child.span.end - node.span.start;
  }
  return joined([...parts, node.text.slice(offset)], node);
}
