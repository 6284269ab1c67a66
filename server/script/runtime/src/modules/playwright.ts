// What importing Playwright's packages gives. Each is built on first use, to keep the start quick.
import deviceTable from '../../../../driver/data/devices.json' with { type: 'text' };
import { newRequestContext } from '../api/api-request';
import { chromium, selectors } from '../api/browser';
import { unsupportedExports } from '../api/unsupported';
import { entry } from '../core/entry-state';
import { TimeoutError } from '../core/errors';
import { expect, mergeExpects } from '../expect';
import { createTest, mergeTests } from '../tests/declare';
import { defineConfig } from '../tests/specs/config';

type Devices = Record<string, { userAgent: string }>;

/** One for the console, and one for specs. */
function once<T>(create: () => T): () => T {
  const values = new Map<boolean, T>();
  return () => values.get(entry.isJob) ?? (values.set(entry.isJob, create()).get(entry.isJob) as T);
}

function browserTypeOf(userAgent: string): string {
  if (userAgent.includes('Firefox/')) return 'firefox';
  return userAgent.includes('AppleWebKit') && !userAgent.includes('Chrome/') ? 'webkit' : 'chromium';
}

/** The console emulates any device in Chromium. For a spec, a device also chooses the browser, as in Playwright Test. */
function devices(): Devices {
  const table = JSON.parse(deviceTable as unknown as string) as Devices;
  for (const device of entry.isJob ? Object.values(table) : []) {
    Object.assign(device, { defaultBrowserType: browserTypeOf(device.userAgent) });
  }
  return table;
}

/** `playwright-core`. */
export const library = once(() => ({
  ...unsupportedExports(),
  chromium,
  selectors,
  devices: devices(),
  errors: { TimeoutError },
  request: { newContext: newRequestContext },
}));

/** `@playwright/test`, which is also the `test` function itself. */
export const testLibrary = once(() => {
  const test = createTest();
  return Object.assign(test, library(), { test, default: test, expect, mergeExpects, mergeTests, defineConfig });
});
