// Runs under Playwright, beside an exported spec.
import { test } from '@playwright/test';
import { wrongState } from './end-state';

/** Notes on each test of the file whether the app has ended as intended. */
export function judge(origin: string, intended: object): void {
  test.afterEach(async ({ context }, { annotations }) => {
    const state = await wrongState(origin, await context.cookies(), intended);
    annotations.push(state ? { type: 'wrong', description: state } : { type: 'intended' });
  });
}
