import js from '@eslint/js';
import tseslint from 'typescript-eslint';

export default tseslint.config(
  { ignores: ['target', 'node_modules', 'e2e/test-results', '**/generated.ts'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['**/*.cjs'],
    // tsc checks the names in these.
    rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
