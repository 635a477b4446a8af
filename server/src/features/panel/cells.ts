import { posix } from 'node:path';
import type { Span } from '../../model/span';
import { type Spelling, spellScalar } from '../../model/spelling';
import type { Scalar, ScalarValue, UnknownValue } from '../../model/value';
import { excerpt } from '../../model/words';
import type { Cell, Place } from '../../protocol-panel';
import type { Workspace } from '../workspace/workspace';

export type PlaceOf = (span: Span) => Place;

const MAX_TEXT_LENGTH = 200;

export function places(workspace: Workspace, uriOf: (path: string) => string): PlaceOf {
  return ({ file, start, end }) => {
    const lines = workspace.sources.lines(file);
    const from = lines.positionAt(start);
    return {
      uri: uriOf(file),
      label: `${posix.basename(file)}:${from.line + 1}`,
      start: from,
      end: lines.positionAt(end),
    };
  };
}

export function valueCell(value: ScalarValue | UnknownValue, spelling: Spelling, placeOf: PlaceOf): Cell {
  if (value.kind === 'scalar') return { ...scalarCell(value.value, spelling), place: placeOf(value.origin) };
  const place = placeOf(value.output?.resource.typeSpan ?? value.origin);
  return value.secret ? { kind: 'secret', text: '', place } : { kind: 'unknown', text: excerpt(value.text), place };
}

export function scalarCell(value: Scalar, spelling: Spelling): Cell {
  if (typeof value === 'string') return { kind: 'string', text: value === '' ? '""' : excerpt(value, MAX_TEXT_LENGTH) };
  return { kind: typeof value === 'number' ? 'number' : 'boolean', text: spellScalar(value, spelling) };
}

export function noteCell(text: string): Cell {
  return { kind: 'note', text };
}
