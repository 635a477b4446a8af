import type { Rule } from '../rule';

const HEAD = 'type: spotinst:azure:OceanNpVirtualNodeGroup\nname: web\nproperties:\n  oceanId: o-12345678\n';
const YAML_SPEC = 'https://yaml.org/spec/1.2.2/';

/** Problems with the text itself. The readers, the schema and the service raise them. */
export const INPUT_RULES: readonly Rule[] = [
  {
    id: 'input/syntax',
    severity: 'error',
    summary: 'A YAML or JSON document does not parse.',
    why: "Nothing can deploy it. The file's other documents are still checked.",
    source: YAML_SPEC,
    bad: `${HEAD}  availabilityZones: ["1", "2"\n`,
    good: `${HEAD}  availabilityZones: ["1", "2"]\n`,
  },
  {
    id: 'input/duplicate-key',
    severity: 'warning',
    summary: 'A map has the same key twice.',
    why: 'Tools either refuse the file or keep the last value. Poolsense checks the last one.',
    source: YAML_SPEC,
    bad: `${HEAD}  maxCount: 5\n  maxCount: 10\n`,
    good: `${HEAD}  maxCount: 10\n`,
  },
  {
    id: 'input/number-as-version',
    severity: 'error',
    summary: 'An unquoted version is read as a number, and changes.',
    why: 'The number `1.30` is `1.3`, so the cloud is asked for another version.',
    source: YAML_SPEC,
    bad: `${HEAD}  kubernetesVersion: 1.30\n`,
    good: `${HEAD}  kubernetesVersion: "1.30"\n`,
  },
  {
    id: 'input/unused-suppression',
    severity: 'info',
    summary: 'A `poolsense-ignore` comment suppresses nothing.',
    why: 'It would hide the next real finding there. It is reported only if the rule does not exist, or ran on known values in every stack.',
    bad: `${HEAD}  spotPercentage: 80 # poolsense-ignore schema/out-of-range\n`,
    good: `${HEAD}  spotPercentage: 80\n`,
  },
  {
    id: 'input/too-large',
    severity: 'error',
    summary: 'The file is over 5 MB.',
    why: 'It was not checked, and must not pass in silence. Split it, or list it under `ignore` in `poolsense.yaml`.',
  },
  {
    id: 'input/too-deep',
    severity: 'error',
    summary: 'A document is nested more than 200 levels deep.',
    why: 'It was not checked. No pool needs a tenth of that.',
  },
  {
    id: 'input/too-complex',
    severity: 'error',
    summary: 'Aliases expand past a million nodes, or evaluation ran out of steps.',
    why: 'The document was not checked. For a program it is a warning: what was found stands, and the rest is unknown.',
  },
  {
    id: 'input/unreadable',
    severity: 'error',
    summary: 'The file could not be read.',
    why: 'It was not checked. The message gives the cause, such as missing permission.',
  },
  {
    id: 'input/invalid-settings',
    severity: 'error',
    summary: '`poolsense.yaml` has a mistake.',
    why: 'The editor ignores the faulty setting. The command line stops with exit status 2.',
  },
  {
    id: 'input/internal-error',
    severity: 'warning',
    summary: 'Poolsense itself failed on this input.',
    why: 'This is a bug in Poolsense. The message says what was not checked; everything else was.',
  },
];
