// Opens a zip in Playwright's own trace viewer.
import { spawn } from 'node:child_process';
import type { FrameLocator, Page } from '@playwright/test';
import type { Owner } from '../server/harness';
import { PLAYWRIGHT_CLI } from '../support/playwright';
import { supervise } from '../support/process';

/** Gives the snapshot after the call that has `title`. */
export async function openInViewer(owner: Owner, page: Page, zip: string, title: string): Promise<FrameLocator> {
  const args = [PLAYWRIGHT_CLI, 'show-trace', '--host', '127.0.0.1', '--port', '0', zip];
  // Or else it would open the system's browser.
  const env = { ...process.env, PWTEST_UNDER_TEST: '1' };
  const viewer = supervise(spawn(process.execPath, args, { env, detached: true }));
  owner.after(viewer.stop);
  await page.goto(await viewer.waitForOutput('stdout', /http:\/\/\S+(?=\s)/));
  await page.getByRole('treeitem').filter({ hasText: title }).last().click();
  await page.getByRole('tab', { name: 'After' }).click();
  return page.frameLocator('iframe.snapshot-visible');
}
