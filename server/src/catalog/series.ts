import type { MachineTableName } from './machines';

/** Each pattern takes a well-formed name, listed or not, and captures the parts that name its series. */
const PATTERNS: Record<MachineTableName, RegExp> = {
  azure: /^(?:Standard|Basic)_([a-z]+)\d+(?:-\d+)?([a-z]*)((?:_[a-z0-9]+)*)$/i,
  digitalocean: /^(?:([a-z][a-z0-9_]*)(?:-[a-z0-9]+)+|\d+[gm]b)$/,
  ec2: /^([a-z][a-z0-9-]*)\.[a-z0-9-]+$/,
  gce: /^([a-z][a-z0-9]*)(?:-[a-z0-9]+)+$/,
  'gce-node': /^([a-z][a-z0-9]*)(?:-[a-z0-9]+)*-node(?:-[a-z0-9]+)+$/,
};

/** `Standard_D4s_v3` gives `Dsv3`, and `m7g.large` gives `m7g`. Undefined for a malformed name. */
export function seriesOf(table: MachineTableName, name: string): string | undefined {
  const series = PATTERNS[table].exec(name)?.slice(1).join('');
  if (table === 'azure') return series?.replaceAll('_', '');
  return series === '' ? 'legacy' : series;
}
