import type { Fix } from '../../model/finding';
import type { Field } from '../engine/field';
import type { Report } from '../rule';

export function removal(field: Field): Fix {
  return { title: `Remove ${field.name}`, edits: [field.remove()] };
}

export function setting(field: Field, value: string | number): Fix {
  return { title: `Set ${field.name} to ${value}`, edits: [field.set(value)] };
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
