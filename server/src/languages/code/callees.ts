import { type CheckedType, findCheckedType } from '../../catalog/types';
import type { Resource } from '../../model/resource';
import type { SourceFile } from '../reader';

/**
 * What each file's calls constructed when it was last evaluated, by the text of the callee: `d.KubernetesNodePool`, or
 * a subclass's name. The reader fills it in, so that the editor need not follow scopes, classes and modules itself.
 */
export class KnownCallees {
  /** A callee that gave several types maps to undefined. */
  readonly #byFile = new Map<string, ReadonlyMap<string, CheckedType | undefined>>();

  /** A half-typed line may hide a call, so a broken file keeps what was known before. */
  record({ path, text }: SourceFile, resources: readonly Resource[], isBroken: boolean): void {
    const found = new Map<string, CheckedType | undefined>();
    for (const { type: token, typeSpan } of resources) {
      const type = findCheckedType(token);
      const callee = text.slice(typeSpan.start, typeSpan.end);
      found.set(callee, found.has(callee) && found.get(callee) !== type ? undefined : type);
    }
    const known = isBroken ? new Map([...(this.#byFile.get(path) ?? []), ...found]) : found;
    if (known.size > 0) this.#byFile.set(path, known);
    else this.forget(path);
  }

  typeOf(path: string, callee: string): CheckedType | undefined {
    return this.#byFile.get(path)?.get(callee);
  }

  hasAny(path: string): boolean {
    return this.#byFile.has(path);
  }

  forget(path: string): void {
    this.#byFile.delete(path);
  }
}
