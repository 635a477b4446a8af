import gte from 'semver/functions/gte';
import gtr from 'semver/ranges/gtr';
import minVersion from 'semver/ranges/min-version';
import valid from 'semver/functions/valid';
import validRange from 'semver/ranges/valid';

/** What we know about the provider release in use. Each question is answered `true` only if that is certain. */
export class ProviderVersion {
  static readonly UNKNOWN = new ProviderVersion('*');

  private constructor(readonly range: string) {}

  /** From a version or a semver range. Anything else, such as a git URL, is unknown. */
  static of(range: string | undefined): ProviderVersion {
    return range && validRange(range) && minVersion(range) ? new ProviderVersion(range) : ProviderVersion.UNKNOWN;
  }

  /** The one release in use, if it is pinned. */
  get exact(): string | undefined {
    return valid(this.range) ?? undefined;
  }

  get lowest(): string {
    return minVersion(this.range)?.version ?? '0.0.0';
  }

  get major(): number | undefined {
    const major = Number.parseInt(this.lowest);
    return this.isBefore(`${major + 1}.0.0`) ? major : undefined;
  }

  isAtLeast(version: string): boolean {
    return this !== ProviderVersion.UNKNOWN && gte(this.lowest, version);
  }

  isAfter(version: string): boolean {
    return this.isAtLeast(version) && this.lowest !== version;
  }

  isBefore(version: string): boolean {
    return this !== ProviderVersion.UNKNOWN && gtr(version, this.range);
  }
}
