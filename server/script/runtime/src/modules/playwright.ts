// What importing Playwright's packages gives. Each is built on first use, to keep the start quick.
import deviceTable from '../../../../driver/data/devices.json' with { type: 'text' };
import { newRequestContext } from '../api/api-request';
import { chromium, selectors } from '../api/browser';
import { unsupportedExports } from '../api/unsupported';
import { TimeoutError } from '../core/errors';
import { expect, mergeExpects } from '../expect';
import { createTest, mergeTests } from '../tests/declare';
import { defineConfig } from '../tests/specs/config';

function once<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= create());
}

/** `playwright-core`. */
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
  return Object.assign(test, library(), { test, default: test, expect, mergeExpects, mergeTests, defineConfig });
});
