// What `import` and `require` give.
import deviceTable from '../../../../driver/data/devices.json' with { type: 'text' };
import { newRequestContext } from '../api/api-request';
import { chromium, selectors } from '../api/browser';
import { unsupportedExports } from '../api/unsupported';
import { failure, TimeoutError } from '../core/errors';
import { expect, mergeExpects } from '../expect';
import { createTest, mergeTests } from '../tests/declare';

function once<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= create());
}

/** `playwright-core`. It is built on first use, to keep the start quick. */
export const library = once(() => ({
  ...unsupportedExports(),
  chromium,
  selectors,
  devices: JSON.parse(deviceTable as unknown as string) as unknown,
  errors: { TimeoutError },
  request: { newContext: newRequestContext },
}));

/** `@playwright/test`, which is also the `test` function itself. */
export const testLibrary = once(() => {
  const test = createTest();
  const defineConfig = (...configs: object[]): object => Object.assign({}, ...configs);
  return Object.assign(test, library(), { test, default: test, expect, mergeExpects, mergeTests, defineConfig });
});

export function load(specifier: string): unknown {
  if (specifier === '@playwright/test' || specifier === 'playwright/test') return testLibrary();
  if (specifier === 'playwright' || specifier === 'playwright-core') return { ...library(), default: library() };
  throw failure(
    'NOT_ALLOWED',
    `Cannot import '${specifier}': snippets run in a sandbox that has only Playwright's API. ` +
      "Import from '@playwright/test' or 'playwright', and paste in any helpers that you need.",
  );
}
