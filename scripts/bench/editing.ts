import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { manifestShape, type Schema } from '../../server/src/catalog/shape';
import { Lines } from '../../server/src/model/text';
import { CLI, median, type Row, timed } from './measure';
import { poolManifest } from './samples';
import { Server } from './server';

type Figures = Record<keyof typeof MEASURES, number>;

const MEASURES = {
  start: 'spawn to first diagnostics',
  edit: 'edit to diagnostics',
  completion: 'completion just after an edit',
  memory: 'memory',
};
const YAML_SERVER = resolve('node_modules/yaml-language-server/bin/yaml-language-server');
const STARTS = 5;
const EDITS = 9;

/** One manifest with this many pools, in both language servers. */
export async function benchEditing(
  folder: string,
  crd: string | undefined,
  pools: number,
  targets: Partial<Figures>,
): Promise<Row[]> {
  const file = join(folder, 'pools.yaml');
  writeFileSync(file, Array.from({ length: pools }, (_, index) => poolManifest(index)).join('---\n'));
  const schemaFile = join(folder, 'schema.json');
  writeFileSync(schemaFile, JSON.stringify(schemaOf(crd)));
  const yaml = {
    ...{
      validate: true,
      completion: true,
      hover: true,
      schemaStore: { enable: false },
      kubernetesCRDStore: { enable: false },
    },
    schemas: { [pathToFileURL(schemaFile).href]: '*.yaml' },
  };
  const ours = await measure(file, () => new Server([CLI, 'lsp', '--stdio'], file));
  const theirs = await measure(file, () => new Server([YAML_SERVER, '--stdio'], file, { yaml }));
  return (Object.keys(MEASURES) as (keyof Figures)[]).map((key) => ({
    what: `${pools.toLocaleString('en-US')} pools: ${MEASURES[key]}`,
    unit: key === 'memory' ? 'MiB' : 'ms',
    ours: ours[key],
    reference: theirs[key],
    target: targets[key],
  }));
}

/** Without the CRD, our own schema of it stands in. That is smaller, which favours the other server. */
function schemaOf(crd: string | undefined): unknown {
  if (crd === undefined)
    return manifestShape(JSON.parse(readFileSync('dist/data/schemas/crossplane-v1beta2-pool.json', 'utf8')) as Schema);
  const { spec } = parse(readFileSync(crd, 'utf8')) as {
    spec: { versions: { name: string; schema: { openAPIV3Schema: unknown } }[] };
  };
  return spec.versions.find(({ name }) => name === 'v1beta2')?.schema.openAPIV3Schema;
}

async function measure(file: string, launch: () => Server): Promise<Figures> {
  const lines = new Lines(readFileSync(file, 'utf8'));
  // In the middle of the file, so that half of the documents move with each edit.
  const key = lines.positionAt(lines.text.indexOf('maxCount', lines.text.length / 2));
  const starts: number[] = [];
  let server: Server | undefined;
  for (let run = 0; run < STARTS; run++) {
    server?.stop();
    starts.push(await timed(() => (server = launch()).open('yaml')));
  }
  if (!server) throw new Error('No server was started.');
  const running = server;
  await sleep(1000);

  const [edits, completions]: [number[], number[]] = [[], []];
  for (let round = 0; round < EDITS; round++) {
    edits.push(await timed(() => running.type(key, `maxCount: ${20 + round}`)));
    let diagnosed = Promise.resolve();
    completions.push(
      await timed(() => {
        diagnosed = running.type(key, `maxCount: ${100 + round}`);
        return running.complete(key);
      }),
    );
    await diagnosed;
  }
  const memory = running.memoryMib;
  running.stop();
  return { start: median(starts), edit: median(edits), completion: median(completions), memory };
}
