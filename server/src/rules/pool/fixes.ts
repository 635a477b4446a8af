import type { Fix } from '../../model/finding';
import { spellScalar } from '../../model/spelling';
import type { Scalar } from '../../model/value';
import type { Field } from '../engine/field';
import type { Report } from '../rule';

export function removal(field: Field): Fix {
  return { title: `Remove ${field.name}`, edits: [field.remove()] };
}

export function setting(field: Field, value: Scalar): Fix {
  const shown = spellScalar(value, field.resource.notation.spelling);
  return { title: `Set ${field.name} to ${shown}`, edits: [field.set(value)] };
}

export function ignoring(field: Field): Fix {
  return { title: `Ignore changes to ${field.name}`, edits: [field.ignoreChanges()] };
}

/** Reports two fields that exclude each other. The first fix keeps `kept`. */
export function reportIfBoth(kept: Field, dropped: Field, report: Report): void {
  if (!kept.isSet || !dropped.isSet) return;
  report({
    at: dropped,
    message: `${dropped.name} can't be set together with ${kept.name}. Keep one of them.`,
    related: [kept],
    fixes: [removal(dropped), removal(kept)],
  });
}
