import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  // Test inputs and examples are puzzles that break these rules on purpose.
  globalIgnores(['**/testdata/', 'examples/', 'web/playground/examples/', '**/dist/']),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    // Build scripts and test drivers run in Node.
    files: ['**/*.{js,cjs,mjs}'],
    ignores: ['internal/sim/**/js/'],
    languageOptions: { globals: globals.node },
  },
  {
    // Test drivers also hold functions that they send to the browser.
    files: ['**/*.driver.mjs'],
    languageOptions: { globals: globals.browser },
  },
  {
    // This code runs inside the simulator, which offers the language and these bindings.
    files: ['internal/sim/**/js/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { host: 'readonly' } },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
  },
  {
    files: ['editors/vscode/**/*.ts', 'internal/timeline/**/*.ts', 'web/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }] },
  },
);
