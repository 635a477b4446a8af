import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lines } from '../../server/src/model/text';
import { CLI, median, type Row } from './measure';
import { PROGRAM } from './samples';
import { Server } from './server';

const EDITS = 2000;
const WINDOW = 500;

/** Memory over the last edits of a long run, against the same just after warming up. */
export async function benchEndurance(folder: string): Promise<Row[]> {
  const file = join(folder, 'index.ts');
  // Long enough that a leaked syntax tree on each edit would be plain to see.
  writeFileSync(
    file,
    PROGRAM + Array.from({ length: 300 }, (_, index) => `export const item${index} = { id: ${index} };\n`).join(''),
  );
  const key = new Lines(PROGRAM).positionAt(PROGRAM.indexOf('minNodes'));
  const server = new Server([CLI, 'lsp', '--stdio'], file);
  await server.open('typescript');
  const memory: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await server.type(key, `minNodes: ${edit},`);
    await server.complete(key);
    memory.push(server.memoryMib);
  }
  server.stop();
  const what = 'Memory at edits 1,501-2,000, against 501-1,000';
  return [
    {
      what,
      unit: 'MiB',
      ours: median(memory.slice(-WINDOW)),
      reference: median(memory.slice(WINDOW, 2 * WINDOW)),
      target: 1.1,
    },
  ];
}
