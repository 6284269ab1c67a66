// `footlight run --debug`: the bar that says where a test has halted, and lets it go on.
import { spawn } from 'node:child_process';
import { makeFolder } from '../server/harness';
import { supervise } from '../support/process';
import { BINARY, connect } from '../support/product';
import { audit } from './audit';
import { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import { Shop } from './shop';

const SPEC = `import { test } from '@playwright/test';
test('saves a note', async ({ page }) => {
  await page.setContent('<textarea aria-label=Note></textarea><button>Save</button>');
  await page.pause();
  await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 300 });
});`;

test('a run halts at a pause and at its failure, which is explained, and Resume goes on', async ({ page, owner }) => {
  const cwd = await makeFolder(owner, { 'notes.spec.ts': SPEC });
  const run = supervise(spawn(BINARY, ['run', '--debug', '--no-open', '--port', '0'], { cwd, detached: true }));
  owner.after(run.stop);
  const client = await connect(await run.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/));
  owner.after(client.stop);
  const ui = new ConsoleUi(page, new Shop(client));
  const bar = page.getByRole('status', { name: 'Halted test' });
  await ui.open();
  await expect(bar).toContainText(/saves a note paused at notes\.spec\.ts:4/);
  await expect(ui.statusBar).toContainText('Mode: debug');
  await audit(page, 'halt paused');

  await ui.button('Resume').click();
  await expect(bar).toContainText(/saves a note failed at notes\.spec\.ts:5/);
  await expect(ui.editor).toContainText(`name: 'Sav e'`);
  await audit(page, 'halt failed');
  await ui.error.getByRole('group', { name: 'Suggested fixes' }).getByRole('button').first().click();
  await ui.expectOutlineOn(`page.getByRole('button')`);

  await ui.button('Resume').click();
  expect(await run.exited).toBe(1);
  await expect(page.getByRole('alert')).toContainText('Connection lost');
  await expect(bar).toBeHidden();
  await audit(page, 'connection lost');
});
