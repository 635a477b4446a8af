// Rewrites docs/rules from the rules themselves. A test fails while the two differ.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { rulePages } from './docs/rule-pages';

void rulePages().then((pages) => {
  rmSync('docs/rules', { recursive: true, force: true });
  mkdirSync('docs/rules', { recursive: true });
  for (const [name, text] of pages) writeFileSync(`docs/rules/${name}`, text);
});
