import type { Finding, Severity } from '../../model/finding';
import { excerpt, plural } from '../../model/words';
import type { Field } from '../engine/field';
import { toFinding } from '../engine/findings';
import type { Subject } from '../engine/subject';
import type { Report } from '../rule';
import { type Change, nameOf } from './diff';
import { isInInlinePool } from './effects';

/** What deploying a change will do, beyond updating the resource. */
export interface Consequence {
  readonly rule: `change/${string}`;
  readonly severity?: Severity;
  /** One or two sentences. */
  readonly text: string;
  readonly fixes?: Report['fixes'];
}

const MAX_PARTS = 10;

/** `all` are the resource's changes: one that starts a roll carries the others along. */
export function consequenceOf(change: Change, all: readonly Change[]): Consequence | undefined {
  const { after, effect, note } = change;
  switch (effect) {
    case 'replaces-pool':
    case 'replaces-cluster':
      return replacement(after.owner, effect === 'replaces-cluster');
    case 'rotates':
    case 'needs-roll':
    case 'needs-full-roll':
      return after.owner.platform.lifeCycle.consequenceOf(change, all);
    case 'refused':
      return { rule: 'change/refused', text: note ?? refusal(after) };
    case 'ignored':
      return {
        rule: 'change/ignored',
        text: 'The provider drops that change without a word: the value counts only at creation.',
      };
    case 'recycles-nodes':
      return {
        rule: 'change/recycles-nodes',
        severity: 'info',
        text: "That replaces the pool's nodes, a few at a time.",
      };
    case 'in-place':
      return undefined;
  }
}

export function changeFinding({ before, after, parts }: Change, consequence: Consequence, base: string): Finding {
  const { rule, severity = 'warning', text, fixes } = consequence;
  const what = `${after.fullName} changes from ${describeSide(before)} to ${describeSide(after)}.`;
  const message = `${what} ${text} ${comparedWith(base)}`;
  return toFinding(rule, severity, { at: after, message, related: parts.slice(0, MAX_PARTS), fixes });
}

/** A tool finds the cloud resource by this name, so with another one it loses sight of it. */
export function changesExternalName(before: Subject, after: Subject): boolean {
  const old = before.tool.externalName(before)?.string;
  const now = after.tool.externalName(after)?.string;
  return old !== undefined && now !== undefined && old !== now && after.isManaged;
}

export function externalNameFinding(before: Subject, after: Subject, base: string): Finding {
  const old = before.tool.externalName(before) ?? before.name;
  const now = after.tool.externalName(after) ?? after.name;
  const outcome = `${after.tool.title} creates another ${nounOf(after)}, and leaves the old one running unmanaged.`;
  const message = `The external name changes from ${old.shown} to ${now.shown}. ${outcome} ${comparedWith(base)}`;
  return toFinding(replacementRule(after), 'warning', { at: now, message });
}

export function renameFinding(before: Subject, after: Subject, base: string): Finding {
  const names = `The name changes from ${before.name.shown} to ${after.name.shown}`;
  const remedy = after.tool.howToRename ? ` To keep it, ${after.tool.howToRename}.` : '';
  const message = `${names}, so the ${nounOf(after)} is deleted and a new one created.${protection(before)}${remedy} ${comparedWith(base)}`;
  return toFinding(replacementRule(after), 'warning', { at: after.name, message });
}

export function removalMessage(removed: Subject, base: string): string {
  const outcome = removed.type.kind.endsWith('-cluster') ? 'the cluster and all its pools' : 'it';
  return `The ${nounOf(removed)} ${removed.name.shown} is no longer declared, so a deploy deletes ${outcome}.${protection(removed)} ${comparedWith(base)}`;
}

/** Whether the cloud resource certainly goes when its declaration does. */
export function isDeletedWithDeclaration(subject: Subject): boolean {
  return subject.tool.does(subject, 'delete') === true && !subject.platform.lifeCycle.mayBeAbandoned(subject);
}

export function describeSide(field: Field): string {
  if (field.isAbsent)
    return field.shape?.default === undefined ? 'unset' : `${plainText(field.shape.default)} (the default)`;
  if (field.scalar !== undefined) return field.shown;
  const { shape, items, json } = field;
  if (!shape?.items?.properties || shape.block) return plainText(json ?? 'a value that is partly unknown');
  const names = items.map(nameOf);
  return items.length === 0 || names.includes(undefined) ? plural(items.length, 'item') : plainText(names);
}

function plainText(json: unknown): string {
  return excerpt(typeof json === 'string' ? json : JSON.stringify(json).replaceAll('","', '", "'));
}

function replacementRule({ type }: Subject): string {
  return type.kind.endsWith('-cluster') ? 'change/replaces-cluster' : 'change/replaces-pool';
}

function replacement(subject: Subject, isCluster: boolean): Consequence {
  const what = isCluster ? 'the whole cluster' : `the ${nounOf(subject)}`;
  return {
    rule: isCluster ? 'change/replaces-cluster' : 'change/replaces-pool',
    text: `That replaces ${what}.${protection(subject)}`,
  };
}

function refusal(field: Field): string {
  return `The cloud fixes that at creation and won't take the update. It needs a new ${isInInlinePool(field) ? 'pool' : nounOf(field.owner)}.`;
}

function protection(subject: Subject): string {
  return subject.tool.isProtected(subject) ? ' It is protected, so the deploy fails instead.' : '';
}

function nounOf({ type }: Subject): string {
  return type.kind.endsWith('-cluster') ? 'cluster' : type.pools ? 'pool' : 'template';
}

function comparedWith(base: string): string {
  return `(Compared with ${base} in git, not with what is deployed.)`;
}
