import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Data flows one way: each folder may import only the folders listed for it.
const MAY_IMPORT = {
  text: [],
  hadoop: ['text'],
  config: ['text', 'hadoop'],
  job: ['text', 'hadoop', 'config'],
  model: ['text', 'hadoop', 'config', 'job'],
  history: ['text', 'hadoop', 'config', 'job', 'model'],
  rules: ['text', 'hadoop', 'config', 'job', 'model'],
  advisor: ['text', 'hadoop', 'config', 'job', 'model', 'rules'],
  operations: ['text', 'hadoop', 'config', 'job', 'model', 'rules', 'advisor'],
  report: ['text', 'hadoop', 'config', 'job', 'model', 'rules', 'advisor', 'operations'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'cli'];
const MAY_DO_IO = ['config', 'history'];

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const banned = FOLDERS.filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${banned.join('|')})/`, message: 'See docs/architecture.md.' },
  ];
  if (!MAY_DO_IO.includes(folder)) {
    patterns.push({ regex: '^node:', message: `${folder}/ does no I/O and runs in a browser.` });
  }
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', 'process'],
    },
  };
});

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  { files: ['bin/**', 'scripts/**'], languageOptions: { globals: globals.node } },
  {
    files: ['bin/**', '**/*.cjs'],
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  layers,
);
