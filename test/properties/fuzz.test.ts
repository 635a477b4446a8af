import fc from 'fast-check';
import { it } from 'vitest';
import { position } from '../support/properties/damage';
import { play, session } from '../support/properties/probe';
import { runs } from '../support/runs';
import { SAMPLES } from '../support/properties/samples';

it.each(Object.entries(SAMPLES))('every feature copes with damage to %s', async (_, samples) => {
  const property = fc.asyncProperty(position, session, async (index, steps) => {
    await play(await samples[index % samples.length]!(), steps);
  });
  await fc.assert(property, runs(35));
});
