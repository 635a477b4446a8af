import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint({
  overrideConfig: typescript.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => ruleId.startsWith('no-restricted-'),
});

it.each([
  ['languages/a.ts', "import '../rules';", 1],
  ['rules/a.ts', "import '../languages';", 1],
  ['rules/a.ts', "import 'node:fs';", 1],
  ['features/a.ts', "import '../rules';", 0],
  ['features/a.ts', "import '../rules/aks/providers';", 1],
  ['features/a.ts', "import '../rules/azure-nodes';", 1],
  ['rules/pool/a.ts', "import '../gke/platform';", 1],
  ['rules/ocean/a.ts', "import '../aks/providers';", 1],
  ['rules/ocean/a.ts', "import '../azure-nodes/sizes';", 0],
  ['rules/eks/a.ts', "import '../tools/pulumi';", 1],
  ['rules/eks/a.ts', 'subject.options;', 1],
  ['features/a.ts', "resource.tool === 'pulumi';", 1],
  ['rules/tools/a.ts', 'subject.options;', 0],
])('%s with %s has %i errors', async (file, text, errors) => {
  const [result] = await eslint.lintText(text, { filePath: `server/src/${file}` });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(
    Array(errors).fill(expect.stringMatching(/^no-restricted/)),
  );
});
