import { examplesOf } from '../example';

export const group = examplesOf('gcp:compute:NodeGroup', {
  zone: 'us-central1-a',
  nodeTemplate: 'licensed',
  initialSize: 2,
});

export const template = examplesOf('gcp:compute:NodeTemplate', { region: 'us-central1', nodeType: 'n2-node-80-640' });
