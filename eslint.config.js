import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';

const libs = ['type:pure', 'type:contracts', 'type:engine', 'type:platform'];
const frameworks = ['@nestjs/*', 'typeorm', 'pg', 'ioredis', 'undici'];

const services = [
  '#auth',
  '#gateway',
  '#gateway-main',
  '#intel',
  '#intel-reader',
  '#orchestrator',
  '#posture',
  '#redteam',
  '#scanners',
];

const depConstraints = [
  {
    sourceTag: 'type:pure',
    onlyDependOnLibsWithTags: ['type:pure'],
    bannedExternalImports: frameworks,
  },
  {
    sourceTag: 'type:engine',
    onlyDependOnLibsWithTags: ['type:pure', 'type:contracts'],
    bannedExternalImports: frameworks,
  },
  { sourceTag: 'type:contracts', onlyDependOnLibsWithTags: ['type:pure'] },
  { sourceTag: 'type:platform', onlyDependOnLibsWithTags: ['type:pure', 'type:contracts'] },
  {
    sourceTag: 'type:service',
    onlyDependOnLibsWithTags: libs,
    bannedExternalImports: ['undici', 'ioredis'],
  },
  {
    sourceTag: 'type:gateway',
    onlyDependOnLibsWithTags: libs,
    bannedExternalImports: ['typeorm', 'pg', 'undici', 'ioredis'],
  },
  // The console knows the product by its public API alone.
  { sourceTag: 'type:console', onlyDependOnLibsWithTags: [] },
  { sourceTag: 'type:cli', onlyDependOnLibsWithTags: libs },
];

export default defineConfig(
  { ignores: ['dist', '.nx', 'coverage', 'apps/console/generated', '**/fixtures/**'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/src/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      eqeqeq: 'error',
    },
  },
  {
    // The command line is the one project that puts applications together.
    files: ['apps/cli/src/**/*.ts'],
    rules: { '@nx/enforce-module-boundaries': ['error', { depConstraints, allow: services }] },
  },
  {
    files: ['apps/console/src/**/*.{ts,tsx}'],
    languageOptions: { globals: globals.browser },
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]',
          message: 'What feeds, users and targets wrote is shown as text.',
        },
        {
          selector: 'JSXAttribute[name.name="href"] > JSXExpressionContainer',
          message: 'Use WebLink, which links to http and https only.',
        },
      ],
    },
  },
);
