import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// Imports point down this list. docs/architecture.md says what each layer is for.
const LAYERS = ['cli', 'lsp', 'host', 'features', 'languages', 'evaluator', 'rules', 'catalog', 'model'];
const DOORS = ['cli', 'lsp', 'host'];
const ALSO_HIDDEN = { languages: ['rules'], evaluator: ['rules'] };
const IO = '^((node:)?(fs|child_process|net|https?|os|module|process)(/.*)?|vscode.*)$';

const restrict = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const layerRules = LAYERS.map((layer, index) => {
  const hidden = [...LAYERS.slice(0, index), ...(ALSO_HIDDEN[layer] ?? [])];
  return restrict(
    [`server/src/${layer}/**`],
    [
      ...hidden.map((other) => ({ regex: `^(\\.\\./)+${other}(/|$)`, message: `${layer}/ may not import ${other}/.` })),
      ...(DOORS.includes(layer)
        ? []
        : [{ regex: IO, message: 'The core does no I/O and knows no LSP: use the Host.' }]),
    ],
  );
});

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test', 'examples', 'test/**/fixtures'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['client/**/*.ts', 'server/**/*.ts', 'scripts/**/*.ts'],
    extends: [typescript.configs.strictTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layerRules,
  restrict(['client/**'], [{ regex: 'server/src/(?!protocol$)', message: 'The client sees only protocol.ts.' }]),
);
