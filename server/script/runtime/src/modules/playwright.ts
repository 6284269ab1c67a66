// What importing Playwright's packages gives. Each is built on first use, to keep the start quick.
import deviceTable from '../../../../driver/data/devices.json' with { type: 'text' };
import { newRequestContext } from '../api/api-request';
import { chromium, selectors } from '../api/browser';
import { unsupportedExports } from '../api/unsupported';
import { TimeoutError } from '../core/errors';
import { expect, mergeExpects } from '../expect';
import { createTest, mergeTests } from '../tests/declare';

type Devices = Record<string, { userAgent: string }>;

function once<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= create());
}

/** Lets a file that imports the project's config load, and read its `use`. Nothing here follows that config. */
function defineConfig(...configs: { use?: object }[]): object {
  return configs.reduce((under, over) => ({ ...under, ...over, use: { ...under.use, ...over.use } }));
}

/** `playwright-core`. */
export const library = once(() => ({
  ...unsupportedExports(),
  chromium,
  selectors,
  devices: JSON.parse(deviceTable as unknown as string) as Devices,
  errors: { TimeoutError },
  request: { newContext: newRequestContext },
}));

/** `@playwright/test`, which is also the `test` function itself. */
export const testLibrary = once(() => {
  const test = createTest();
  return Object.assign(test, library(), { test, default: test, expect, mergeExpects, mergeTests, defineConfig });
});
